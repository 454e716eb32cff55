// Reads the updates of one turn. It does no I/O.
import { type AgentEvent, asRecord, type JsonObject, toText } from '../../toolkit/core.js';
import { Call, planOf } from './calls.js';
import { fileOf, textOf } from './content.js';

const COUNTS = ['inputTokens', 'outputTokens', 'totalTokens'] as const;

type Usage = Partial<Record<(typeof COUNTS)[number], number>>;

export class Reply {
  readonly calls = new Map<string, Call>();
  /** The text or reasoning that is being written. */
  #open?: { kind: 'text' | 'reasoning'; messageId: string };
  #usage?: Usage;
  /** The total of the model's latest call, from an agent that reports each. */
  #contextTokens?: number;

  /** `earlier` has the calls of the turn before, on which a stopped agent may still report. */
  constructor(private readonly earlier: ReadonlySet<string> = new Set()) {}

  *update(update: JsonObject): Generator<AgentEvent> {
    const { sessionUpdate: type, toolCallId, entries, _meta } = update;
    // Qwen Code reports each call of its model in this way.
    const report = asRecord(asRecord(_meta).usage);
    this.#count(report);
    if (typeof report.totalTokens === 'number') this.#contextTokens = report.totalTokens;
    if (type === 'agent_message_chunk') yield* this.#chunk('text', update);
    if (type === 'agent_thought_chunk') yield* this.#chunk('reasoning', update);
    if (type === 'plan') yield planOf(entries);
    const id = toText(toolCallId);
    const isLate = this.earlier.has(id) && !this.calls.has(id);
    if (type === 'tool_call') yield* this.call(id, true).update(update);
    if (type === 'tool_call_update' && !isLate) yield* this.call(id).update(update);
  }

  /** With `mayBeNew`, the id of a call that is over starts another. */
  call(id: string, mayBeNew = false): Call {
    const known = this.calls.get(id);
    const call = known && !(mayBeNew && known.isOver) ? known : new Call(id);
    this.calls.set(id, call);
    return call;
  }

  /** Takes the answer to the prompt. */
  *end({ stopReason, usage }: JsonObject): Generator<AgentEvent> {
    if (usage) this.#usage = undefined;
    this.#count(asRecord(usage));
    if (this.#usage) yield { type: 'usage', usage: this.#usage, contextTokens: this.#contextTokens };
    const cutBy = stopReason === 'refusal' ? 'filter' : toText(stopReason).startsWith('max_') && 'length';
    yield {
      type: 'run-end',
      status: stopReason === 'cancelled' ? 'interrupted' : 'completed',
      ...(cutBy && { cutBy }),
    };
  }

  #count(usage: JsonObject): void {
    for (const name of COUNTS) {
      const count = usage[name];
      if (typeof count === 'number') this.#usage = { ...this.#usage, [name]: (this.#usage?.[name] ?? 0) + count };
    }
  }

  *#chunk(kind: 'text' | 'reasoning', update: JsonObject): Generator<AgentEvent> {
    const block = asRecord(update.content);
    const [text, file, messageId] = [textOf(block), fileOf(block), toText(update.messageId)];
    if (file) yield file;
    if (!text) return;
    const open = this.#open;
    if (open && (open.kind !== kind || open.messageId !== messageId)) yield { type: `${open.kind}-end` };
    this.#open = { kind, messageId };
    yield { type: `${kind}-delta`, text };
  }
}
