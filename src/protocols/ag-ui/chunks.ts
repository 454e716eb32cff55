import { newId } from '../../core/ids.js';
import { asId, type JsonObject, parseIfJson, toText } from '../../core/json.js';

interface OpenItem {
  id: string;
  /** A call's arguments so far. */
  text: string;
}

const CHUNK = /^(TEXT_MESSAGE|REASONING_MESSAGE|TOOL_CALL)_CHUNK$/;
const idFieldOf = (kind: string): string => (kind === 'TOOL_CALL' ? 'toolCallId' : 'messageId');

/** Turns `*_CHUNK` events into the start, content and end events that they imply. */
export class ChunkExpander {
  /** The item that a chunk without an id continues, by subagent and kind. */
  #current = new Map<string, OpenItem>();
  #started = new Map<string, OpenItem>();
  #growingCalls = new Set<OpenItem>();

  constructor(private readonly maxDepth: number) {}

  expand(frame: JsonObject): JsonObject[] {
    const kind = CHUNK.exec(toText(frame.type))?.[1];
    if (frame.type === 'TOOL_CALL_RESULT') this.#started.delete(`TOOL_CALL:${asId(frame.toolCallId)}`);
    if (!kind) return [...this.#endCompleteCalls(), frame];

    const lane = `${asId(frame.subagentRunId)}:${kind}`;
    const idField = idFieldOf(kind);
    const id = asId(frame[idField]) ?? this.#current.get(lane)?.id ?? newId();
    const frames = kind === 'TOOL_CALL' ? [] : this.#endCompleteCalls();
    let item = this.#started.get(`${kind}:${id}`);
    if (!item) {
      this.#started.set(`${kind}:${id}`, (item = { id, text: '' }));
      frames.push({ ...frame, type: `${kind}_START`, [idField]: id });
    }
    this.#current.set(lane, item);
    if (kind === 'TOOL_CALL') {
      item.text += toText(frame.delta ?? '');
      this.#growingCalls.add(item);
    }
    return [
      ...frames,
      { type: kind === 'TOOL_CALL' ? 'TOOL_CALL_ARGS' : `${kind}_CONTENT`, [idField]: id, delta: frame.delta },
    ];
  }

  /** Chunks of several items can interleave, so other events end only a call whose arguments are whole. */
  #endCompleteCalls(): JsonObject[] {
    const whole = [...this.#growingCalls].filter(
      ({ text }) => /\}\s*$/.test(text.slice(-8)) && parseIfJson(text, this.maxDepth) !== text,
    );
    this.#growingCalls.clear();
    return whole.map(({ id }) => ({ type: 'TOOL_CALL_END', toolCallId: id }));
  }
}
