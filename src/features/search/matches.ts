import { DEFAULT_LIMITS, type Message, type Part } from '../../toolkit/core.js';
import { hasWords, viewKeyAt } from '../../toolkit/messages.js';
import { type Reading, textOf } from './part-text.js';

const WIDE_OFFSET = 0xfee0;

/** The matches in one part of the message at `index`. */
export interface Hit {
  index: number;
  part: Part;
  count: number;
}

/** Matches a phrase in any letter case, in full or half width, and with any white space between its words. */
export function patternOf(query: string): RegExp | undefined {
  const escape = (code: number): string => `\\u${code.toString(16).padStart(4, '0')}`;
  const source = query
    .trim()
    .normalize()
    .replace(/[!-~！-～]/g, (character) => {
      const code = character.normalize('NFKC').charCodeAt(0);
      return `[${escape(code)}${escape(code + WIDE_OFFSET)}]`;
    })
    .replace(/\s+/g, '\\s+');
  return source ? new RegExp(source, 'giu') : undefined;
}

export function hitsIn(
  messages: readonly Message[],
  start: number,
  pattern: RegExp,
  reading: Reading = { limits: DEFAULT_LIMITS },
): Hit[] {
  const hits: Hit[] = [];
  messages.forEach(({ parts, role }, at) => {
    for (const part of parts) {
      const count = textOf(part, role, reading).match(pattern)?.length;
      if (count) hits.push({ index: start + at, part, count });
    }
  });
  return hits;
}

/** The view keys of the parts of a call's subagents that have a match, or hold one that does. */
export function nestedKeysIn(part: Part, pattern: RegExp | undefined): string[] {
  if (part.type !== 'tool' || !pattern) return [];
  const messages = part.messages ?? [];
  return hitsIn(messages, 0, pattern).flatMap(({ index, part: nested }) => {
    const message = messages[index] as Message;
    return [viewKeyAt(message, message.parts.indexOf(nested)), ...nestedKeysIn(nested, pattern)];
  });
}

/** The way to a part's nth match: its view key and those of the subagents' parts that hold it, each with the match's number there. */
export function pathTo(
  part: Part,
  message: Message,
  nth: number,
  pattern: RegExp,
  reading: Reading,
): [string, number][] {
  const step: [string, number] = [viewKeyAt(message, message.parts.indexOf(part)), nth];
  const messages = (part.type === 'tool' && part.messages) || [];
  if (!messages.length) return [step];
  // The call's own text comes before that of its subagent.
  let start = textOf(part, message.role, reading).match(pattern)?.length ?? 0;
  const hit = hitsIn(messages, 0, pattern, reading).findLast(({ count }) => (start -= count) <= nth);
  return hit ? [step, ...pathTo(hit.part, messages[hit.index] as Message, nth - start, pattern, reading)] : [step];
}

/** The row of a long run that draws the part with this view key. */
export const runRowOf = (key: string, scope: Element): Element | null =>
  scope.querySelector(`[data-key="${CSS.escape(key)}"]`);

function textNodesIn(node: Node): Text[] {
  if (node instanceof Text) return [node];
  const children =
    node instanceof HTMLSlotElement ? node.assignedNodes() : ((node as Element).shadowRoot ?? node).childNodes;
  return [...children].flatMap(textNodesIn);
}

/** The matches in what is drawn, which may run across formatting and into cards. */
export function rangesIn(scope: Element, pattern: RegExp): Range[] {
  const nodes = textNodesIn(scope);
  let [at, passed] = [0, 0];
  const pointAt = (offset: number): [Text, number] => {
    for (let node; (node = nodes[at]) && offset >= passed + node.length; at++) passed += node.length;
    return [nodes[at] as Text, offset - passed];
  };
  const text = nodes.map(({ data }) => data).join('');
  return [...text.matchAll(pattern)].map(({ index, 0: { length } }) => {
    const range = new Range();
    range.setStart(...pointAt(index));
    const [node, last] = pointAt(index + length - 1);
    range.setEnd(node, last + 1);
    return range;
  });
}

/** The element in a message's row that shows a part, as near as can be told. */
export function elementOf(part: Part, { parts }: Message, row: Element): Element {
  const texts = parts.filter((other) => other.type === 'text' && hasWords(other));
  const card = [...row.querySelectorAll('tool-call-card')].find(({ call }) => call === part);
  return card ?? row.querySelectorAll(':not(.subagent) > .message > :is(.text, .bubble)')[texts.indexOf(part)] ?? row;
}
