import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { repeat } from 'lit/directives/repeat.js';
import { copyButton } from '../../../toolkit/content.js';
import type { ToolPart } from '../../../toolkit/core.js';
import { cutText, type PartContext, revealInvisibles, textCutOf } from '../../../toolkit/messages.js';
import { html, nothing } from '../../../toolkit/ui.js';
import '../strings.js';
import { renderRow } from './row-view.js';
import { type Row, Screen } from './screen.js';

/** How many of the last rows are drawn at first. Each press of the button above them adds as many again as there are. */
const FIRST_ROWS = 200;
const MAX_ADDED_ROWS = 5000;
/** Lit's `repeat` leaves a comment behind for each row that it removes, so the list starts afresh after this many. */
const ROWS_PER_LIST = 1000;
/** Within this many pixels of the end, the output is followed. */
const FOLLOW_PX = 8;

interface TerminalState {
  /** One for each stream. */
  screens: Screen[];
  count: number;
  /** Where the rows end while the reader has scrolled up, so that what they read stays in place. */
  heldAt?: number;
}

function renderCommands(commands: string[], context: PartContext): unknown {
  return html`<div class="commands">${commands.map((command, index) => {
    const [text, more] = cutText(command, textCutOf(context, `command.${index}`));
    return html`<div class="command" dir="ltr" translate="no"><code>${revealInvisibles(text)}</code></div>${more}`;
  })}</div>`;
}

/** An empty last row only holds the cursor. */
const heightOf = ({ rows }: Screen): number => rows.length - (rows.at(-1)?.length ? 0 : 1);

function rowsBetween(screens: Screen[], start: number, end: number): Row[] {
  let top = 0;
  return screens.flatMap((screen) => {
    const [from, to] = [start - top, Math.min(end - top, heightOf(screen))];
    top += heightOf(screen);
    return screen.rows.slice(Math.max(0, from), Math.max(0, to));
  });
}

function renderOutput(state: TerminalState, { t, redraw }: PartContext): unknown {
  const total = state.screens.reduce((sum, screen) => sum + heightOf(screen), 0);
  const end = Math.min(total, state.heldAt ?? total);
  const start = Math.max(0, end - state.count);
  const added = Math.min(start, state.count, MAX_ADDED_ROWS);
  // The box is laid out from its end, which it therefore follows by itself, and scrolls by negative amounts.
  const hold = ({ currentTarget }: Event): void => {
    const isAway = (currentTarget as Element).scrollTop < -FOLLOW_PX;
    if (isAway === (state.heldAt !== undefined)) return;
    state.heldAt = isAway ? end : undefined;
    redraw();
  };
  const showMore = ({ currentTarget }: Event): void => {
    // The button may be about to go, and focus must not go with it.
    if (added === start) (currentTarget as Element).closest<HTMLElement>('.output')?.focus({ preventScroll: true });
    state.count += added;
    redraw();
  };
  const drawn = repeat(
    rowsBetween(state.screens, start, end),
    (_, index) => start + index,
    (row: Row) => guard([row], () => renderRow(row)),
  );
  return html`<div class="output" tabindex="0" role="group" aria-label=${t('commandOutput')} dir="ltr" translate="no" @scroll=${hold}><div>${start ? html`<button type="button" @click=${showMore}>${t('moreLines', { count: added })}</button>` : nothing}${keyed(Math.floor(end / ROWS_PER_LIST), html`${drawn}`)}</div></div>`;
}

/** A command, and what it has printed. */
export function renderTerminal(
  commands: string[],
  texts: string[],
  { status }: ToolPart,
  context: PartContext,
): unknown {
  const { t, viewState, key } = context;
  const state = (context.state.terminal ??= { screens: [], count: FIRST_ROWS }) as TerminalState;
  state.screens = texts.map((text, index) => {
    const screen = state.screens[index] ?? new Screen();
    screen.update(text);
    return screen;
  });
  const hasOutput = texts.length > 0;
  const copy = (): string => state.screens.map(({ text }) => text.replace(/\n$/, '')).join('\n');
  // The card is open while the command runs, and must not close under a reader who is using it.
  const keepOpen = (): unknown => hasOutput && viewState.choices.set(`${key}:open`, true);
  const none = status === 'completed' ? html`<p class="empty">${t('noOutput')}</p>` : nothing;
  return html`<div part="terminal" class="terminal" @focusin=${keepOpen} @wheel=${{ handleEvent: keepOpen, passive: true }}>
    <div class="terminal-head">${renderCommands(commands, context)}${hasOutput ? copyButton(t, copy, 'copyOutput') : nothing}</div>
    ${hasOutput ? renderOutput(state, context) : none}
  </div>`;
}
