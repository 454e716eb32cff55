import { newId } from '../../core/util/ids.js';
import { asId, type JsonObject, parseIfJson, toText } from '../../core/json/json.js';

interface OpenItem {
  kind: string;
  id: string;
  /** A call's arguments so far. */
  text: string;
}

const CHUNK = /^(TEXT_MESSAGE|REASONING_MESSAGE|TOOL_CALL)_CHUNK$/;
const MOVES_ON = /^(TEXT|REASONING|TOOL_CALL|ACTIVITY|RUN)_/;
const idFieldOf = (kind: string): string => (kind === 'TOOL_CALL' ? 'toolCallId' : 'messageId');

/** Turns `*_CHUNK` events into the start, content and end events that they imply. */
export class ChunkExpander {
  /** The item that a chunk without an id continues, by subagent and kind. */
  #current = new Map<string, OpenItem>();
  #started = new Map<string, OpenItem>();
  #growingCalls = new Set<OpenItem>();
  /** The latest snapshot, until an event shows whether the text before it goes on. */
  #snapshot?: JsonObject;

  constructor(private readonly maxDepth: number) {}

  expand(frame: JsonObject): JsonObject[] {
    const kind = CHUNK.exec(toText(frame.type))?.[1];
    if (frame.type === 'TOOL_CALL_RESULT') this.#started.delete(`TOOL_CALL:${asId(frame.toolCallId)}`);
    if (frame.type === 'MESSAGES_SNAPSHOT') this.#snapshot = frame;
    if (!kind) {
      return [...(MOVES_ON.test(toText(frame.type)) ? this.#settleSnapshot() : []), ...this.#endCompleteCalls(), frame];
    }

    const lane = `${asId(frame.subagentRunId)}:${kind}`;
    const idField = idFieldOf(kind);
    const id = asId(frame[idField]) ?? this.#current.get(lane)?.id ?? newId();
    let item = this.#started.get(`${kind}:${id}`);
    const frames = [...this.#settleSnapshot(item), ...(kind === 'TOOL_CALL' ? [] : this.#endCompleteCalls())];
    if (!item) {
      this.#started.set(`${kind}:${id}`, (item = { kind, id, text: '' }));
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

  /**
   * A snapshot does not replace text that is still arriving. If that text turns out to have ended, the snapshot is
   * applied again.
   */
  #settleSnapshot(continued?: OpenItem): JsonObject[] {
    const snapshot = this.#snapshot;
    if (!snapshot) return [];
    this.#snapshot = undefined;
    const ends: JsonObject[] = [];
    for (const [key, item] of this.#started) {
      if (item === continued || item.kind === 'TOOL_CALL') continue;
      this.#started.delete(key);
      ends.push({ type: `${item.kind}_END`, messageId: item.id });
    }
    return ends.length ? [...ends, snapshot] : [];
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
