import type { AgentEvent } from '../../core/events.js';
import { asId, asRecord, asRecords, asString, type Json, type JsonObject, toText } from '../../core/json/json.js';
import { getOrCreate } from '../../core/util/maps.js';
import type { Decoder } from '../protocol.js';
import { below, deltaOf, endFor, NEW_STEP } from '../shared/model-output.js';
import { failureIn, usageEvents } from '../shared/reading.js';
import { type Item, ItemReader } from './items.js';

export class ResponsesDecoder implements Decoder {
  #reader = new ItemReader();
  /** By `output_index`, because some gateways change the ids on every event. */
  #items = new Map<Json | undefined, Item>();
  /** Only a response that runs in the background outlives its connection. */
  #backgroundId?: string;
  #sequence?: Json;

  decode(frame: JsonObject): AgentEvent[] {
    if (frame.type === 'error') return [failureIn(frame)];
    const type = /^response\.(.+)/.exec(toText(frame.type))?.[1];
    const response = asRecord(frame.response);
    const text = asString(frame.delta) ?? '';
    const item = (): Item => this.#itemAt(frame.output_index);
    this.#sequence = frame.sequence_number ?? this.#sequence;
    switch (type) {
      case 'created':
        this.#items.clear();
        this.#backgroundId = response.background ? asId(response.id) : undefined;
        return [{ type: 'run-start' }, ...NEW_STEP, ...usageEvents([], response.model)];
      case 'output_item.added':
        this.#items.delete(frame.output_index);
        return this.#reader.start(item(), asRecord(frame.item));
      case 'output_item.done':
        return this.#reader.finish(item(), asRecord(frame.item));
      case 'output_text.delta':
      case 'refusal.delta':
        this.#reader.isRefusal ||= type === 'refusal.delta';
        item().shown += text;
        return deltaOf('text', text);
      case 'reasoning_summary_text.delta':
      case 'reasoning_text.delta': {
        const reasoning = item();
        const added = reasoning.shown && reasoning.paragraph !== frame.summary_index ? `\n\n${text}` : text;
        reasoning.paragraph = frame.summary_index;
        reasoning.shown += added;
        return deltaOf('reasoning', added);
      }
      case 'output_text.annotation.added':
        return this.#reader.cite(asRecord(frame.annotation));
      case 'function_call_arguments.delta':
      case 'mcp_call_arguments.delta':
      case 'custom_tool_call_input.delta': {
        const { toolCallId } = item();
        return toolCallId ? [{ type: 'tool-input-delta', toolCallId, text }] : [];
      }
      case 'completed':
      case 'incomplete':
      case 'failed':
        return this.#end(response, type);
      default:
        return [];
    }
  }

  decodeWhole(body: JsonObject): AgentEvent[] | undefined {
    return body.object === 'response' ? [...NEW_STEP, ...this.#end(body, body.status)] : undefined;
  }

  resumeUrl(src: URL): URL | undefined {
    if (!this.#backgroundId) return undefined;
    const url = below(src, this.#backgroundId);
    url.searchParams.set('stream', 'true');
    if (this.#sequence != null) url.searchParams.set('starting_after', toText(this.#sequence));
    return url;
  }

  #itemAt(index: Json | undefined): Item {
    return getOrCreate(this.#items, index, () => ({ shown: '' }));
  }

  #end(response: JsonObject, status: Json | undefined): AgentEvent[] {
    const usage = usageEvents([asRecord(response.usage)], response.model);
    if (status === 'failed') return [...usage, failureIn(response)];
    // A gateway that finishes items itself may list fewer of them here, so that positions no longer match.
    const isListNeeded = ![...this.#items.values()].some(({ isDone }) => isDone) && !this.#items.has(undefined);
    const items = asRecords(isListNeeded && response.output).flatMap((fields, index) =>
      this.#reader.finish(this.#itemAt(index), fields),
    );
    const events = [...items, ...usage];
    if (status === 'cancelled') return [...events, { type: 'run-end', status: 'interrupted' }];
    if (status === 'queued' || status === 'in_progress') return [...events, endFor('interrupted')];
    const { reason: cause = null } = asRecord(response.incomplete_details);
    const reason = status === 'incomplete' ? `incomplete: ${asString(cause) ?? 'length'}` : undefined;
    // The server holds all that comes before this marker.
    if (response.id && response.store !== false) events.push({ type: 'marker', value: { responseId: response.id } });
    return [...events, endFor(this.#reader.isRefusal ? 'refusal' : reason)];
  }
}
