import type { AgentEvent } from '../../core/events.js';
import { asRecord, asRecords, type Json, type JsonObject, pick } from '../../core/json/json.js';
import type { Decoder } from '../protocol.js';
import { isAnthropicMessage } from '../signatures.js';
import { deltaOf, endFor, NEW_STEP } from '../shared/model-output.js';
import { failureIn, usageEvents } from '../shared/reading.js';
import { type Block, BlockReader } from './blocks.js';

const INPUT_COUNTS = ['input_tokens', 'cache_creation_input_tokens', 'cache_read_input_tokens'];

export class AnthropicDecoder implements Decoder {
  #reader = new BlockReader();
  #blocks = new Map<Json | undefined, Block>();
  #counts: JsonObject = {};
  #stopReason?: Json;

  decode(frame: JsonObject): AgentEvent[] {
    const { index } = frame;
    const delta = asRecord(frame.delta);
    const block = this.#blocks.get(index);
    switch (frame.type) {
      case 'message_start':
        return this.#start(asRecord(frame.message));
      case 'content_block_start':
        return this.#reader.start(this.#open(index, asRecord(frame.content_block)));
      case 'content_block_delta':
        return this.#reader.grow(block ?? this.#open(index, { type: delta.thinking ? 'thinking' : 'text' }), delta);
      case 'content_block_stop':
        this.#blocks.delete(index);
        return block ? this.#reader[frame.incomplete ? 'drop' : 'stop'](block) : [];
      case 'message_delta':
        return [...this.#count(frame), ...this.#readOutcome(delta)];
      case 'message_stop':
        return [endFor(this.#stopReason)];
      case 'error':
        return [failureIn(frame)];
      default:
        return [];
    }
  }

  decodeWhole(body: JsonObject): AgentEvent[] | undefined {
    return isAnthropicMessage(body) ? [...this.#start(body), endFor(body.stop_reason)] : undefined;
  }

  #start(message: JsonObject): AgentEvent[] {
    this.#reader = new BlockReader();
    this.#stopReason = undefined;
    this.#counts = {};
    const blocks = asRecords(message.content).flatMap((block) => this.#reader.readWhole(block));
    return [{ type: 'run-start' }, ...NEW_STEP, ...this.#count(message), ...blocks, ...this.#readOutcome(message)];
  }

  #readOutcome({ stop_reason: reason, stop_details: details, container }: JsonObject): AgentEvent[] {
    this.#stopReason = reason ?? this.#stopReason;
    const { explanation } = asRecord(details);
    const events: AgentEvent[] = container ? [{ type: 'message-start', wire: { container } }] : [];
    // The explanation of a refusal is for the user. It is not the model's, so it does not go back.
    if (explanation) events.push({ type: 'text-end' }, ...deltaOf('text', explanation, { explainsRefusal: true }));
    return events;
  }

  #open(index: Json | undefined, fields: JsonObject): Block {
    const block = { fields: { ...fields } };
    this.#blocks.set(index, block);
    return block;
  }

  /** Later counts replace earlier ones. Cached input is counted apart, where other providers include it. */
  #count({ usage, model }: JsonObject): AgentEvent[] {
    const counts = Object.assign(this.#counts, pick(asRecord(usage), ...INPUT_COUNTS, 'output_tokens'));
    const inputs = INPUT_COUNTS.map((name) => ({ inputTokens: counts[name] }));
    return usageEvents([...inputs, { outputTokens: counts.output_tokens }], model);
  }
}
