import { stateOfCall } from '../../core/store/life-cycle.js';
import type { Json } from '../../core/json/json.js';
import { fenceFor } from '../../core/files/fences.js';
import { isBinaryArtifact } from '../../core/files/media-types.js';
import {
  type Message,
  type Part,
  type Step,
  type TextPart,
  type ToolPart,
  type Transcript,
} from '../../core/transcript.js';
import { withoutMarks } from '../../markdown/inline/provider-marks.js';
import { errorText } from '../../ui/strings/format.js';
import { speakersOf } from '../../ui/views/speakers.js';
import { statusLabel } from '../../ui/views/status.js';
import type { Translate } from '../../ui/strings/strings.js';
import { isSafeLink } from '../../security/url-policy.js';

/** Text as one line that means nothing in Markdown. */
const plain = (text = ''): string => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>#~&$]/g, '\\$&');

function fenced(value: Json | undefined, language = ''): string {
  if (value === undefined) return '';
  const isText = typeof value === 'string';
  const text = isText ? value : JSON.stringify(value, null, 2);
  const fence = fenceFor(text, 3);
  return `${fence}${isText ? language.replace(/[^\w+#-]/g, '') : 'json'}\n${text}\n${fence}`;
}

const linked = (label: string, url = ''): string =>
  url && isSafeLink(url) ? `[${plain(label)}](<${url.replace(/[\s<>\\]/g, encodeURIComponent)}>)` : plain(label);

/** A quote ends whatever its text leaves open, such as the fence of an answer that was cut off. */
const quoted = (text: string): string => text.trimEnd().replace(/^|\r\n?|\n/g, (end) => `${end && '\n'}> `);

function stepLines(steps: readonly Step[] = [], indent = ''): string[] {
  return steps.flatMap(({ status, title, steps }) => [
    `${indent}- [${status === 'completed' ? 'x' : ' '}] ${plain(title)}`,
    ...stepLines(steps, `${indent}  `),
  ]);
}

/** A subagent's result is usually its last words again, or its whole conversation in the server's form. */
function isRepeatOfMessages({ messages, output }: ToolPart): boolean {
  const last = messages?.flatMap(({ parts }) => parts).findLast((part): part is TextPart => part.type === 'text');
  return Boolean(last && JSON.stringify(output)?.includes(JSON.stringify(last.text).slice(1, -1)));
}

function blocksOf(part: Part, t: Translate): (string | undefined)[] {
  const head = (kind: string, name?: string): string => `**${kind}:** ${plain(name)}`.trim();
  switch (part.type) {
    case 'text':
      // Only these can run on past the end of a message.
      return [/```|~~~|\$\$|<[a-z!?]/i.test(part.text) ? quoted(part.text) : part.text];
    case 'reasoning':
      return [head(t('thought')), quoted(part.text)];
    case 'tool': {
      const output = isRepeatOfMessages(part) ? undefined : part.output;
      return [
        `${head(t('tool'), part.messages?.[0]?.agent ?? part.name)} (${statusLabel(t, stateOfCall(part))})`,
        fenced(part.input),
        part.messages && quoted(joined(part.messages, t, () => '')),
        output === undefined ? '' : head(t('result')),
        fenced(output),
        fenced(part.error),
      ];
    }
    case 'question':
      return [head(t('question'), part.message), fenced(part.answer)];
    case 'source':
      return [`${head(t('source'))} ${linked(part.title || part.url || part.id, part.url)}`];
    case 'file':
      return [`${head(t('file'))} ${linked(part.name || part.mediaType, part.url)}`];
    case 'task':
      return [`${head(t('task'), part.title)} (${t(part.status)})`, stepLines(part.steps).join('\n')];
    case 'artifact':
      return [
        `${head(t('artifact'), part.title)} (${t('versionShort', { version: part.version })}${part.incomplete ? `, ${t('incomplete')}` : ''})`,
        isBinaryArtifact(part) ? '' : fenced(part.content, part.language ?? /\w*$/.exec(part.mediaType)?.[0]),
      ];
    default:
      return part.visible ? [head(plain(part.name)), fenced(part.data)] : [];
  }
}

const asRead = (part: Part): Part =>
  part.type === 'text' || part.type === 'reasoning' ? { ...part, text: withoutMarks(part.text) } : part;

function joined(messages: Message[], t: Translate, headingOf: (role: Message['role']) => string): string {
  const speakers = speakersOf(messages);
  const blocks = messages.flatMap(({ role, parts, error }, index) => [
    role === messages[index - 1]?.role ? '' : headingOf(role),
    speakers[index] && `**${plain(speakers[index])}**`,
    ...parts.flatMap((part) => blocksOf(role === 'user' ? part : asRead(part), t)),
    error && `**${t('failed')}:** ${plain(errorText(t, error))}`,
  ]);
  return blocks.filter(Boolean).join('\n\n');
}

/** The branch on show, for people to read. */
export function toMarkdown({ messages }: Transcript, title: string, t: Translate): string {
  const body = joined(messages, t, (role) => `## ${t(role)}`);
  return `# ${plain(title)}${body && '\n\n'}${body}\n`;
}
