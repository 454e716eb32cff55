import { html, nothing } from 'lit';
import type { Message, Part, ToolPart } from '../../core/transcript.js';
import { appViewFor, codingViewsFor, isCustomDrawn, viewOfTool } from '../../ui/renderers/tool-renderer.js';
import type { Translate } from '../../ui/strings/strings.js';
import { toggle, viewKeyAt } from '../../ui/views/disclosure.js';
import { foldedSection } from '../../ui/views/fold.js';
import type { MessageContext } from './message-context.js';

export const MIN_FOLDED = 3;

/** By call, since a long run asks for each on every draw. */
const failures = new WeakMap<ToolPart, boolean>();

/** A command that exits with an error has completed, but the reader must see it. */
function hasFailed(call: ToolPart, name: string, t: Translate): boolean {
  const views = failures.has(call) ? undefined : codingViewsFor(call, name);
  if (views) failures.set(call, Boolean(views.lookOf?.(call, name, t)?.hasFailed));
  return failures.get(call) ?? false;
}

/** What a host or a feature draws for a call is part of the answer. */
export function isFoldable(part: Part, { renderers, markdown, session }: MessageContext): boolean {
  if (part.type !== 'tool' || part.status !== 'completed' || part.messages) return false;
  const look = viewOfTool(renderers, part.name);
  return !isCustomDrawn(look) && !appViewFor(part, session) && !hasFailed(part, look.name, markdown.t);
}

/**
 * The views of a message's parts, with three or more completed calls in a row folded to one line. A folded card
 * stays where it is, hidden, so that it is the same element before and after.
 */
export function withCallsFolded(message: Message, views: unknown[], context: MessageContext): unknown[] {
  const { viewState, markdown } = context;
  const { parts } = message;
  const runs: number[][] = [[]];
  parts.forEach((part, index) => {
    if (views[index] === nothing) return;
    if (isFoldable(part, context)) runs.at(-1)?.push(index);
    else runs.push([]);
  });

  const lines = new Map<number | undefined, unknown>();
  const openers = new Map<number, () => void>();
  for (const run of runs.filter(({ length }) => length >= MIN_FOLDED)) {
    const keys = run.map((index) => viewKeyAt(message, index));
    const isInUse = keys.some((key) => viewState.choices.get(`${key}:used`));
    const open = toggle(viewState, `${keys[0]}:calls`, isInUse, context.redraw);
    lines.set(
      run[0],
      foldedSection(markdown.t('usedTools', { count: run.length }), open, () => nothing),
    );
    if (!open.isOn) for (const index of run) openers.set(index, open.flip);
  }
  return views.map((drawn, index) =>
    parts[index]?.type === 'tool' && drawn !== nothing
      ? html`${lines.get(index)}<div ?hidden=${openers.has(index)} @beforematch=${openers.get(index)}>${drawn}</div>`
      : drawn,
  );
}
