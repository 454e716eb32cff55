import type { AgentEvent } from '../../core/events.js';
import { asId, asRecord, asRecords, asString, type Json, type JsonObject, pick, toText } from '../../core/json/json.js';
import type { Decoder } from '../protocol.js';
import { citer, deltaOf, endFor, NEW_STEP } from '../shared/model-output.js';
import { failureIn, usageEvents } from '../shared/reading.js';
import { ChatCalls } from './calls.js';

/** Content is a string, or a list of text and thinking parts. */
function readContent(content: Json | undefined, kind: 'text' | 'reasoning'): AgentEvent[] {
  if (!Array.isArray(content)) return deltaOf(kind, content);
  return asRecords(content).flatMap(({ thinking, text, refusal }) =>
    thinking ? readContent(thinking, 'reasoning') : deltaOf(kind, text ?? refusal),
  );
}

export class ChatDecoder implements Decoder {
  #calls = new ChatCalls();
  #cite = citer();
  #details: JsonObject[] = [];
  #hasStarted = false;
  #hasEnded = false;
  #isRefusal = false;
  #hasReasoningField = false;
  #model?: string;

  decode(frame: JsonObject): AgentEvent[] {
    if (frame.error) return [failureIn(frame)];
    const choice = asRecords(frame.choices).find(({ index }) => !index);
    const usage = frame.usage ?? asRecord(frame.x_groq).usage;
    const model = asId(frame.model);
    const events = usageEvents([asRecord(usage)], model === this.#model ? undefined : model);
    this.#model = model;
    if (!choice) return events;
    const links = Array.isArray(frame.citations) ? frame.citations.map((url) => ({ url })) : [];
    return [
      ...events,
      ...this.read(asRecord(choice.delta ?? choice.message), !choice.delta),
      ...[...asRecords(frame.search_results), ...links].flatMap(this.#cite),
      ...(choice.error ? [failureIn(choice)] : []),
      ...(choice.finish_reason ? this.done(choice.finish_reason) : []),
    ];
  }

  decodeWhole(body: JsonObject): AgentEvent[] | undefined {
    return asRecords(body.choices).length ? [...this.decode(body), ...this.done()] : undefined;
  }

  /** Some servers give no `finish_reason`, and end with `[DONE]` alone. */
  done(reason?: Json): AgentEvent[] {
    const end = this.#hasStarted && !this.#hasEnded ? [endFor(this.#isRefusal ? 'refusal' : reason)] : [];
    this.#hasEnded = true;
    return [...this.completeCalls(), ...end];
  }

  completeCalls(): AgentEvent[] {
    return this.#calls.complete(this.#details);
  }

  /** Reads a delta, or a whole message. */
  read(delta: JsonObject, isWhole: boolean): AgentEvent[] {
    const start = this.#hasStarted ? [] : [...NEW_STEP];
    this.#hasStarted = true;
    this.#isRefusal ||= Boolean(delta.refusal);
    for (const detail of asRecords(delta.reasoning_details)) this.#addDetail(detail, isWhole);
    const { reasoning_content: returned } = delta;
    // Even an empty one shows that this server wants the field back.
    if (typeof returned === 'string' && !this.#hasReasoningField) {
      this.#hasReasoningField = true;
      start.push({ type: 'message-start', wire: { hasReasoningField: true } });
    }
    return [
      ...start,
      ...deltaOf('reasoning', returned || delta.reasoning, returned ? { chat: true } : undefined),
      ...readContent(delta.content, 'text'),
      ...deltaOf('text', delta.refusal || asRecord(delta.audio).transcript),
      ...asRecords(delta.tool_calls).flatMap((piece) => this.#calls.add(piece, isWhole)),
      ...asRecords(delta.annotations).flatMap((note) => this.#cite(asRecord(note.url_citation))),
    ];
  }

  /** Gateways stream signed reasoning in pieces, and take it back only whole. */
  #addDetail(detail: JsonObject, isWhole: boolean): void {
    const last = this.#details.at(-1);
    if (isWhole || !last || detail.data || last.signature || last.type !== detail.type || last.index !== detail.index) {
      this.#details.push({ ...detail });
      return;
    }
    const field = 'summary' in last ? 'summary' : 'text';
    Object.assign(last, pick(detail, 'signature'), {
      [field]: toText(last[field] ?? '') + (asString(detail[field]) ?? ''),
    });
  }
}
