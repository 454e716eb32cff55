import { preparedView, type ShownArtifact } from '../../toolkit/content.js';
import { html, type ViewContext } from '../../toolkit/ui.js';
import { compareLines, compareWords, type Run } from './compare.js';
import { styles } from './diff.styles.js';
import './strings.js';

const CONTEXT_LINES = 3;
/** How many lines show at first, and how many more with each press. */
const STEP_LINES = 400;

interface Line {
  run: Run;
  at: number;
  /** The line that this one replaces, or is replaced by. */
  counterpart?: string;
  view?: unknown;
}

/** Unchanged lines that are out of sight. */
interface Fold {
  folded: Line[];
}

function rowsOf(runs: Run[]): (Line | Fold)[] {
  return runs.flatMap((run, index): (Line | Fold)[] => {
    const other = runs[run.type === 'removed' ? index + 1 : index - 1];
    const isPair = run.type !== 'same' && other?.type !== 'same';
    const lines = run.lines.map((_, at) => ({ run, at, counterpart: isPair ? other?.lines[at] : undefined }));
    const start = index ? CONTEXT_LINES : 0;
    const end = lines.length - (index < runs.length - 1 ? CONTEXT_LINES : 0);
    if (run.type !== 'same' || end - start < CONTEXT_LINES) return lines;
    return [...lines.slice(0, start), { folded: lines.slice(start, end) }, ...lines.slice(end)];
  });
}

function prepareDiff({ content, previous = '' }: ShownArtifact, { t, redraw }: ViewContext): () => unknown {
  const runs = compareLines(previous, content);
  if (runs.every(({ type }) => type === 'same')) return () => html`<p class="empty">${t('noChanges')}</p>`;
  const rows = rowsOf(runs);
  let limit = STEP_LINES;

  const renderMore = (count: number, reveal: () => void): unknown => {
    const press = ({ currentTarget }: Event): void => {
      // The button is about to go, and focus must not go with it.
      (currentTarget as Element).parentElement?.focus({ preventScroll: true });
      reveal();
      redraw();
    };
    return html`<button type="button" @click=${press}>${t('moreLines', { count: Math.min(count, STEP_LINES) })}</button>`;
  };
  const renderLine = ({ run: { type, lines, before, after }, at, counterpart }: Line): unknown => {
    const pieces = compareWords(lines[at] ?? '', counterpart).map(({ text, isChanged }) =>
      isChanged ? html`<mark>${text}</mark>` : text,
    );
    const label =
      type === 'same'
        ? ''
        : html`<span class="visually-hidden">${t(type === 'added' ? 'lineAdded' : 'lineRemoved')} </span>`;
    const text =
      type === 'added'
        ? html`<ins>${pieces}</ins>`
        : type === 'removed'
          ? html`<del>${pieces}</del>`
          : html`<span>${pieces}</span>`;
    return html`<div class=${type} data-line=${(type === 'removed' ? before : after) + at}>${label}<i aria-hidden="true">${{ added: '+', removed: '−', same: '' }[type]}</i>${text}</div>`;
  };
  const renderRow = (row: Line | Fold, index: number): unknown => {
    if ('run' in row) return (row.view ??= renderLine(row));
    return renderMore(row.folded.length, () => {
      const lines = row.folded.splice(0, STEP_LINES);
      rows.splice(index, row.folded.length ? 0 : 1, ...lines);
      limit += lines.length;
    });
  };
  return () =>
    html`<div class="diff" tabindex="-1" dir="ltr">${rows.slice(0, limit).map(renderRow)}${rows.length > limit ? renderMore(rows.length - limit, () => (limit += STEP_LINES)) : ''}</div>`;
}

export default preparedView(prepareDiff, styles);
