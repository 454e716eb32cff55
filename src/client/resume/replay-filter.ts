import type { AgentEvent } from '../../core/events.js';

/**
 * When a response is replayed from its start, skips the events that were already applied. Text is counted in
 * characters, since a replay may split it into other deltas.
 */
export class ReplayFilter {
  readonly #passed = new Map<string, number>();
  readonly #read = new Map<string, number>();

  startOver(): void {
    this.#read.clear();
  }

  /** The event, the new end of it, or nothing. */
  pass(event: AgentEvent): AgentEvent | undefined {
    const isDelta =
      event.type === 'text-delta' || event.type === 'reasoning-delta' || event.type === 'tool-input-delta';
    const part = isDelta ? ('toolCallId' in event ? event.toolCallId : event.partId) : '';
    // An empty delta may still carry a signature, so it counts as an event.
    const text = isDelta ? event.text : '';
    const lane = text ? `${event.type}:${part}` : event.type;
    const start = this.#read.get(lane) ?? 0;
    const end = start + (text.length || 1);
    const passed = this.#passed.get(lane) ?? 0;
    this.#read.set(lane, end);
    if (end <= passed) return undefined;
    this.#passed.set(lane, end);
    return isDelta && passed > start ? { ...event, text: text.slice(passed - start) } : event;
  }
}
