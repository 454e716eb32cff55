import { type Json, type JsonObject, parseIfJson, sameJson, toText } from '../../core/json/json.js';
import type { ToolPart } from '../../core/transcript.js';

/** A call that was approved without being streamed is announced when it runs. This gives its events the card's id. */
export class UnstreamedCalls {
  #ids = new Map<Json | undefined, string>();
  /** The events of calls that may be one of them, until the input tells. */
  #held = new Map<Json | undefined, JsonObject[]>();

  constructor(
    private readonly calls: ToolPart[],
    private readonly maxDepth: number,
  ) {}

  rename(frame: JsonObject): JsonObject[] {
    const { type, toolCallId } = frame;
    if (type === 'TOOL_CALL_START' && this.calls.some(({ name }) => name === frame.toolCallName)) {
      this.#held.set(toolCallId, []);
    }
    const held = this.#held.get(toolCallId);
    if (!held) return [this.#ids.has(toolCallId) ? { ...frame, toolCallId: this.#ids.get(toolCallId) } : frame];
    held.push(frame);
    if (type === 'TOOL_CALL_START' || type === 'TOOL_CALL_ARGS') return [];

    this.#held.delete(toolCallId);
    const input = parseIfJson(held.map(({ delta }) => toText(delta)).join('') || '{}', this.maxDepth);
    const index = this.calls.findIndex((call) => call.name === held[0]?.toolCallName && sameJson(call.input, input));
    if (index < 0) return held;
    this.#ids.set(toolCallId, (this.calls.splice(index, 1)[0] as ToolPart).id);
    return this.rename(frame);
  }
}
