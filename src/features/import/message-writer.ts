import { isRecord, type Json, type Message, parseIfJson, type Part, type ToolPart } from '../../toolkit/core.js';
import type { CallPiece, ExportedNode, ResultPiece } from './nodes.js';

/** Far within what a transcript may hold. A deeper input is kept as text. */
const INPUT_DEPTH = 32;

/** Providers take only an object as a call's input. */
function inputOf(given: Json | undefined): Json {
  const text = typeof given === 'string' ? given : JSON.stringify(given ?? {});
  const value = parseIfJson(text, INPUT_DEPTH);
  return isRecord(value) ? value : { input: text };
}

/** Writes the messages of one conversation. Every call in them has ended, so none can run or be approved. */
export class MessageWriter {
  #calls = 0;

  question({ id, time, pieces }: ExportedNode): Message {
    const parts: Part[] = [];
    for (const piece of pieces) if (piece.type === 'text' || piece.type === 'file') append(parts, piece);
    return { id, role: 'user', status: 'completed', parts, createdAt: time };
  }

  /** An app may keep thoughts, calls, results and text as messages of their own. Here they are one. */
  answer(nodes: ExportedNode[]): Message[] {
    const parts: Part[] = [];
    const sources = new Map<string, Part>();
    const open = new Map<string, { calls: ToolPart[]; answered: number }>();
    let latest: ToolPart | undefined;
    for (const piece of nodes.flatMap(({ pieces }) => pieces)) {
      if (piece.type === 'call') {
        const queue = open.get(piece.key) ?? { calls: [], answered: 0 };
        open.set(piece.key, queue);
        queue.calls.push((latest = this.#call(piece)));
        parts.push(latest);
      } else if (piece.type === 'result') {
        const queue = open.get(piece.key);
        // The tool that answers does not always have the name that was called.
        const call = [queue?.calls[queue.answered], latest].find((known) => known?.status === 'canceled');
        if (call) finish(call, piece);
        else if (piece.output) parts.push(finish(this.#call(piece), piece));
        while (queue && queue.answered < queue.calls.length && queue.calls[queue.answered]?.status !== 'canceled')
          queue.answered++;
      } else if (piece.type === 'source') sources.set(piece.id, sources.get(piece.id) ?? piece);
      else if (piece.type !== 'unknown') append(parts, piece);
    }
    const id = nodes.at(-1)?.id;
    if (id === undefined || !parts.length) return [];
    const createdAt = nodes.find(({ time }) => time)?.time;
    return [{ id, role: 'assistant', status: 'completed', parts: [...parts, ...sources.values()], createdAt }];
  }

  /** It counts as canceled until its result comes. */
  #call({ name, input }: Pick<CallPiece, 'name' | 'input'>): ToolPart {
    return {
      type: 'tool',
      // The strictest provider wants nine letters or digits.
      id: `imp${(this.#calls++).toString(36).padStart(6, '0')}`,
      name: name.replace(/[^\w-]/g, '_').slice(0, 64) || 'tool',
      status: 'canceled',
      input: inputOf(input),
      // An AI SDK server refuses a tool that it does not have, unless it is marked so.
      wire: { dynamic: true },
    };
  }
}

function finish(call: ToolPart, { output, isError }: ResultPiece): ToolPart {
  return Object.assign(call, isError ? { status: 'failed', error: output } : { status: 'completed', output });
}

/** Protocols join texts with nothing between them, so neighbours become paragraphs of one. */
function append(parts: Part[], part: Part): void {
  const last = parts.at(-1);
  if (last && last.type === part.type && 'text' in last && 'text' in part) last.text += `\n\n${part.text}`;
  else parts.push({ ...part });
}
