import type { AgentEvent, Recording } from '../../src/entries/core.js';

const MOMENT_MS = 400;

const withoutText = (event: AgentEvent): string => JSON.stringify({ ...event, text: undefined });

/** The same run, short enough to copy: it has no frames, and one entry for each moment. */
export function shorten(recording: Recording): Recording {
  const start = recording.entries[0]?.at ?? 0;
  const moments = new Map<number, AgentEvent[]>();
  for (const { at, events, applied } of recording.entries) {
    const moment = at - start - ((at - start) % MOMENT_MS);
    const kept = moments.get(moment) ?? [];
    moments.set(moment, kept);
    for (const event of applied.flatMap((index) => events[index] ?? [])) {
      const last = kept.at(-1);
      const goesOn = last && 'text' in last && 'text' in event && withoutText(last) === withoutText(event);
      if (goesOn) last.text += event.text ?? '';
      else kept.push({ ...event });
    }
  }
  const entries = [...moments].map(([at, events]) => ({
    at,
    kind: 'event' as const,
    events,
    applied: [...events.keys()],
  }));
  return { ...recording, entries };
}
