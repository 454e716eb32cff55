import { html, nothing } from 'lit';
import type { Message, Part } from '../../core/transcript.js';
import { isCustomDrawn, viewOfTool } from '../../ui/renderers/tool-renderer.js';
import { toggle, viewKeyAt } from '../../ui/views/disclosure.js';
import { foldedSection } from '../../ui/views/fold.js';
import type { MessageContext } from './message-context.js';

export const MIN_FOLDED = 3;

/** What a host or a feature draws for a call is part of the answer. */
export const isFoldable = (part: Part, { renderers }: MessageContext): boolean =>
  part.type === 'tool' &&
  part.status === 'completed' &&
  !part.messages &&
  !isCustomDrawn(viewOfTool(renderers, part.name));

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
