import type { AgentEvent } from '../../core/events.js';
import { newId } from '../../core/util/ids.js';
import { asId, asRecord, type Json, type JsonObject, toText } from '../../core/json/json.js';

interface Call {
  toolCallId: string;
  wireId?: string;
  index?: Json;
  name?: string;
  isComplete?: boolean;
  /** What goes back with it, such as the signature that Gemini puts in `extra_content`. */
  kept: JsonObject;
}

/** Joins the pieces of a response's calls, which compatible servers label in every possible way. */
export class ChatCalls {
  #calls: Call[] = [];

  /** With `isWhole`, the piece is a call of its own whatever its labels say. */
  add(piece: JsonObject, isWhole: boolean): AgentEvent[] {
    // The input of a custom tool is plain text.
    const { name, input: text, arguments: input = text } = asRecord(piece.custom ?? piece.function);
    const custom = piece.custom ? { plainInput: true, wire: { custom: true } } : undefined;
    const wireId = asId(piece.id);
    const index = piece.index ?? undefined;
    let call = this.#calls.findLast(
      (known) => (index === undefined || known.index === index) && (!wireId || known.wireId === wireId),
    );
    // A piece without a name cannot start a call, even if its id or index is new.
    if (!name) call ??= this.#calls.findLast((known) => known.index === index || (wireId && known.wireId === wireId));
    // With no id, and no index or one for all, only the name shows where the next call starts.
    if (!call || isWhole || (name && call.name && !wireId && (index === undefined || name !== call.name))) {
      const isTaken = this.#calls.some(({ toolCallId }) => toolCallId === wireId);
      this.#calls.push((call = { toolCallId: (!isTaken && wireId) || newId(), wireId, index, kept: {} }));
    }
    const { toolCallId } = call;
    const events: AgentEvent[] = [];
    if (call.name === undefined) events.push({ type: 'tool-start', toolCallId, name: asId(name) ?? '', ...custom });
    call.name ||= asId(name) ?? '';
    call.kept.extra_content ??= piece.extra_content;
    return [...events, { type: 'tool-input-delta', toolCallId, text: toText(input ?? '') }];
  }

  /** Calls have no end of their own. `details` is the signed reasoning that led to them. */
  complete(details: JsonObject[]): AgentEvent[] {
    return this.#calls.flatMap((call, position) => {
      if (call.isComplete) return [];
      call.isComplete = true;
      const { toolCallId, name, kept } = call;
      if (!position && details.length) kept.reasoning_details = details;
      const wire = Object.values(kept).some(Boolean) ? { chat: kept } : undefined;
      return { type: 'tool-input', toolCallId, name, wire };
    });
  }
}
