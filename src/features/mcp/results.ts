import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';

const facts = (...known: (string | undefined)[]): string => known.filter(Boolean).join(', ');
const sizeOf = (base64: string): string => `${Math.floor((base64.replace(/=?=$/, '').length * 3) / 4)} bytes`;

/** A file in a JSON string. Some servers repeat an image in their structured content. */
const BASE64_STRING = /"(?:data:[\w/.+-]+;base64,)?([A-Za-z\d+/]{1000}[A-Za-z\d+/]*=*)"/g;
/** A long number or a sequence of letters has the same characters. */
const noteOnBase64 = (json: string, data: string): string =>
  /[a-z]/.test(data) && /[A-Z]/.test(data) && /[\d+/]/.test(data) ? `"[Not included here: ${sizeOf(data)}]"` : json;

function describeBlock(block: ContentBlock): string {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'resource_link':
      return `[Link: ${facts(block.title ?? block.name, block.uri, block.mimeType, block.description)}]`;
    case 'resource': {
      const { resource } = block;
      const about = facts(resource.uri, resource.mimeType);
      if (resource.uri.startsWith('ui:')) return `[App shown to the user: ${resource.uri}]`;
      if ('text' in resource) return `[Resource: ${about}]\n${resource.text}`;
      return `[Resource given to the user, not included here: ${facts(about, sizeOf(resource.blob))}]`;
    }
    default:
      return `[${block.type === 'image' ? 'Image' : 'Audio'} given to the user, not included here: ${facts(block.mimeType, sizeOf(block.data))}]`;
  }
}

/** JSON without its white space, or else the text as JSON. */
function compact(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text));
  } catch {
    return JSON.stringify(text);
  }
}

/** What the model reads: the text, a line for anything binary, and structured content that the text does not repeat. */
export function linesOf({ content = [], structuredContent }: CallToolResult): string[] {
  const lines = content.map(describeBlock);
  const structured = JSON.stringify(structuredContent) as string | undefined;
  // Servers wrap a value that is no object in `result`.
  const repeats = (json: string): boolean => structured === json || structured === `{"result":${json}}`;
  if (structured && !lines.map(compact).some(repeats)) lines.push(structured.replace(BASE64_STRING, noteOnBase64));
  return lines;
}

export const describeResult = (result: CallToolResult): string => linesOf(result).join('\n');
