import type { Message, Part } from '../../core/transcript.js';
import type { ToolRenderers } from '../../ui/element/session-context.js';
import { holdsSources } from '../../ui/renderers/tool-renderer.js';
import type { RowInfo } from './message-context.js';

const NO_PARTS: readonly Part[] = [];
/** By their first part. */
const lists = new WeakMap<Part, Part[]>();

/** Some of an answer's parts. It is the same array for as long as they are the same, so that no row is drawn again. */
function partsWhere(messages: readonly Message[], test: (part: Part) => boolean): readonly Part[] {
  const parts = messages.flatMap((message) => (message.role === 'user' ? [] : message.parts.filter(test)));
  const [first] = parts;
  if (!first) return NO_PARTS;
  const last = lists.get(first);
  if (last?.length === parts.length && last.every((part, index) => part === parts[index])) return last;
  lists.set(first, parts);
  return parts;
}

/** What each message of an answer needs to know of the parts of them all. */
export function answerPartsOf(
  messages: readonly Message[],
  renderers: ToolRenderers | undefined,
): Pick<RowInfo, 'sourceParts' | 'replaced'> {
  const latest = new Map<string, Part>();
  for (const { parts } of messages) for (const part of parts) if (part.type === 'artifact') latest.set(part.id, part);
  return {
    sourceParts: partsWhere(messages, (part) => holdsSources(part, renderers)),
    replaced: partsWhere(messages, (part) => part.type === 'artifact' && latest.get(part.id) !== part),
  };
}
