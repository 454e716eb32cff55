import { asRecord, asRecords, isRecord, type Json, type JsonObject, pick, toText } from '../../core/json/json.js';
import type { AgentRequest } from '../../core/request.js';
import { textOf } from '../../core/text-of.js';
import { type FilePart, isFinished, type Marker, type Part, type ToolPart } from '../../core/transcript.js';
import { base64Of, inlineTextOf, isImage } from '../shared/files.js';
import { resultPlacesIn, resultOf, stepsOf, toolsOf } from '../shared/model-input.js';
import { errorOf, isCall, mentionOf, NO_PARAMETERS, resultPartsOf } from '../shared/writing.js';

/** The field is required. This many output tokens are within every model's limit. */
const DEFAULT_MAX_TOKENS = 4096;

/** A block of white space alone is refused. */
const textBlocks = (text: string): JsonObject[] => (text.trim() ? [{ type: 'text', text }] : []);

const isHosted = ({ wire }: ToolPart): boolean => Boolean(wire?.anthropic && wire.providerExecuted);

function encodeFile(file: FilePart): JsonObject[] {
  if (file.wire?.anthropic) return [asRecord(file.wire.anthropic)];
  const data = base64Of(file);
  const source = data ? { type: 'base64', media_type: file.mediaType, data } : { type: 'url', url: file.url };
  if (data ? /^image\/(png|jpeg|gif|webp)$/.test(file.mediaType) : isImage(file)) return [{ type: 'image', source }];
  if (file.url && file.mediaType === 'application/pdf') return [{ type: 'document', source, title: file.name }];
  return textBlocks(inlineTextOf(file) ?? mentionOf(file));
}

function encodeOutput(part: Part | Marker): JsonObject[] {
  if (part.type === 'marker') {
    const block = asRecord(part.value.anthropic);
    return block.type ? [block] : [];
  }
  if (part.type !== 'text' || part.wire?.explainsRefusal) return [];
  const cited = asRecords(part.wire?.anthropic);
  const isWhole = cited.map(({ text }) => toText(text)).join('') === part.text;
  return isWhole ? cited.filter(({ text }) => toText(text).trim()) : textBlocks(part.text);
}

const encodeInput = (part: Part): JsonObject[] => (part.type === 'file' ? encodeFile(part) : encodeOutput(part));

function encodeMessages({ messages, unseen }: AgentRequest): JsonObject[] {
  const encoded: { role: string; content: JsonObject[] }[] = [];
  /** Roles alternate, and no message is empty. */
  const add = (role: string, content: JsonObject[]): void => {
    const last = encoded.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length) encoded.push({ role, content });
  };
  // Other servers reuse ids, and make them of characters that this one refuses.
  const [ids, used] = [new Map<ToolPart, string>(), new Set<string>()];
  const idOf = (call: ToolPart): string => {
    const plain = call.id.replace(/[^\w-]/g, '_');
    const id = ids.get(call) ?? (used.has(plain) ? `${plain}_${used.size}` : plain);
    ids.set(call, id);
    used.add(id);
    return id;
  };
  const addResults = (calls: ToolPart[]): void =>
    add(
      'user',
      calls
        .filter((call) => !isHosted(call))
        .map((call) => ({
          type: 'tool_result',
          tool_use_id: idOf(call),
          content: resultPartsOf(call)?.flatMap(encodeInput) ?? resultOf(call, 'anthropic'),
          is_error: errorOf(call) ? true : undefined,
          ...pick(asRecord(call.wire?.anthropic), 'toolset_name'),
        })),
    );
  /** `isLast`: the provider may have paused in this message, and goes on with the calls that it has not finished. */
  const encodeCall = (call: ToolPart, isLast: boolean): JsonObject[] => {
    if (isHosted(call) && !call.wire?.result && (!isLast || isFinished(call.status))) return [];
    const { caller, ...kept } = asRecord(call.wire?.anthropic);
    const { tool_id: callerId } = asRecord(caller);
    // Code that was stopped is left out, so the calls that it made cannot name it.
    const known = !callerId || used.has(toText(callerId)) ? caller : undefined;
    return [{ type: 'tool_use', ...kept, caller: known, id: idOf(call), name: call.name, input: asRecord(call.input) }];
  };
  const encodeHostedResult = (call?: ToolPart): JsonObject[] =>
    call?.wire?.result && isHosted(call)
      ? [{ content: call.output, ...asRecord(call.wire.result), tool_use_id: idOf(call) }]
      : [];

  addResults(unseen?.results ?? []);
  const sent = unseen?.messages ?? messages;
  for (const message of sent) {
    if (message.role === 'user') add('user', message.parts.flatMap(encodeInput));
    if (message.role !== 'assistant') continue;
    const places = resultPlacesIn(message);
    for (const step of stepsOf(message, 'anthropic')) {
      const blocks = step.flatMap((part) => [
        ...(isCall(part) ? encodeCall(part, message === sent.at(-1)) : encodeOutput(part)),
        ...encodeHostedResult(places.get(part)),
      ]);
      // Thinking that led to nothing, because the response was stopped, may not end a message.
      while (toText(blocks.at(-1)?.type).endsWith('thinking')) blocks.pop();
      add('assistant', blocks);
      addResults(step.filter(isCall));
    }
  }
  return encoded;
}

/** System messages have no place among the others. */
function systemOf({ messages, unseen, instructions, body }: AgentRequest): Json | undefined {
  const stored = (unseen?.messages ?? messages)
    .filter(({ role }) => role === 'system')
    .map(({ parts }) => textOf(parts));
  const join = (...first: (Json | undefined)[]): string =>
    [...first, instructions, ...stored].filter(Boolean).join('\n\n');
  return Array.isArray(body.system) ? [...body.system, ...textBlocks(join())] : join(body.system) || undefined;
}

/** Code goes on in the container that it last ran in. One that has expired would fail every later request. */
function containerOf({ messages, body: { container } }: AgentRequest): Json | undefined {
  const owner = messages.findLast(({ wire }) => wire?.container);
  const { id, expires_at: expiry } = asRecord(owner?.wire?.container);
  if (owner !== messages.at(-1) && Date.parse(toText(expiry)) < Date.now()) return container;
  return isRecord(container) ? { id, ...container } : (container ?? id);
}

export function encodeRequest(request: AgentRequest): JsonObject {
  const { model, maxTokens, body } = request;
  return {
    model,
    // Thinking counts towards the limit, which has to exceed its budget.
    max_tokens: maxTokens ?? DEFAULT_MAX_TOKENS + (Number(asRecord(body.thinking).budget_tokens) || 0),
    stream: true,
    ...body,
    container: containerOf(request),
    system: systemOf(request),
    tools: toolsOf(request, ({ name, description, parameters }) => ({
      name,
      description: description || undefined,
      input_schema: { ...NO_PARAMETERS, ...parameters },
    })),
    messages: encodeMessages(request),
  };
}
