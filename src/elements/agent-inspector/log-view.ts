import { html, nothing, type TemplateResult } from 'lit';
import { getOrCreate } from '../../core/util/maps.js';
import type { LogEntry } from '../../features/inspector/recorder.js';
import { DEFAULT_LIMITS } from '../../core/limits.js';
import { parseIfJson, toText } from '../../core/json/json.js';
import { truncate } from '../../ui/strings/format.js';
import type { Translate } from '../../ui/strings/strings.js';
import '../../features/inspector/strings.js';

const LINE_LENGTH = 200;
const SHOWN_LENGTH = 20_000;
const CLOCK = {
  hourCycle: 'h23',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  fractionalSecondDigits: 3,
} as const;

/** The filters, by the key of their name. Each is a pattern for an entry's kind and the types of its events. */
export const FILTERS = {
  logAll: /^/,
  logRequests: /^request/,
  kindText: /text-|reasoning-/,
  toolCalls: /tool-|approval|answer|question/,
  logRuns: /run-|reply-|usage/,
  logState: /state-|data|task|artifact/,
  logUnread: /^frame $/,
};

/** Says whether an entry passes. Each is searched once, however often the log is drawn. */
export function createMatcher(filter: keyof typeof FILTERS, query: string): (entry: LogEntry) => boolean {
  const verdicts = new WeakMap<LogEntry, boolean>();
  const words = query.toLowerCase().match(/\S+/g) ?? [];
  const has = ({ raw, events }: LogEntry, word: string): boolean =>
    [raw, ...events].some((text) => text?.toLowerCase().includes(word));
  return (entry) =>
    getOrCreate(
      verdicts,
      entry,
      () => FILTERS[filter].test(`${entry.kind} ${entry.types.join()}`) && words.every((word) => has(entry, word)),
    );
}

/** Text with its JSON indented. A cut is marked. */
export function readable(text: string): string {
  if (text.length > SHOWN_LENGTH) return `${truncate(text, SHOWN_LENGTH)}…`;
  return text.replace(/^[{[].*/m, (json) => toText(parseIfJson(json, DEFAULT_LIMITS.jsonDepth), 2));
}

export function renderEntry(
  entry: LogEntry,
  t: Translate,
  isOpen: boolean,
  flip: (event: Event) => unknown,
): TemplateResult {
  const { at, kind, raw = '', events, types } = entry;
  const time = new Date(at).toLocaleTimeString(t.locale, CLOCK);
  const became = types.join(', ') || t(kind === 'request' ? 'logRequest' : 'logUnread');
  const sides = isOpen ? [raw ? [raw] : [], events].filter(({ length }) => length) : [];
  return html`<li part="entry" data-kind=${kind}>
    <button type="button" class="row" aria-expanded=${isOpen} @click=${flip}>
      <time class="muted">${time}</time>
      <span class="truncate">${became}</span>
      <span class="truncate ${raw ? '' : 'muted'}">${truncate(raw || (events[0] ?? ''), LINE_LENGTH)}</span>
    </button>
    ${isOpen ? html`<div class="pair">${sides.map((side) => html`<pre>${side.map(readable).join('\n')}</pre>`)}</div>` : nothing}
  </li>`;
}
