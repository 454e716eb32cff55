import type { AgentEvent } from '../../core/events.js';
import type { Extent } from './bookmark.js';

const OPENING_LENGTH = 40;

export const NOTHING_READ: Extent = { opening: '', characters: 0, results: 0, events: 0 };

export const isOutcome = (event: AgentEvent): event is AgentEvent & { toolCallId: string } =>
  /^tool-(result|error|denied)$/.test(event.type) && !('preliminary' in event && event.preliminary);

/** Text and an artifact's deltas count by their length, since a replay may cut them into other deltas. */
export function extendedBy({ opening, characters, results, events }: Extent, event: AgentEvent): Extent {
  const text = event.type === 'text-delta' ? event.text : '';
  const id = isOutcome(event) ? event.toolCallId : '';
  return {
    opening: (opening + (text || id)).slice(0, OPENING_LENGTH),
    characters: characters + text.length,
    results: results + (id ? 1 : 0),
    events: events + (text ? 0 : (event.type === 'artifact' && event.artifact.delta?.length) || 1),
  };
}
