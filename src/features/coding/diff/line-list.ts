import { guard } from 'lit/directives/guard.js';
import { html, nothing, type Translate, type ViewContext } from '../../../toolkit/ui.js';
import '../strings.js';
import { compareWords, isChange, type Run } from '../compare.js';

const CONTEXT_LINES = 3;
/** How many lines show at first, and how many more with each press. */
const STEP_LINES = 400;
const SIGNS = { added: '+', removed: '−', same: '', note: '' };

interface Line {
  run: Run;
  at: number;
  /** The line that this one replaces, or is replaced by. */
  counterpart?: string;
}

/** Unchanged lines that are out of sight. */
interface Fold {
  folded: Line[];
}

function rowsOf(runs: Run[]): (Line | Fold)[] {
  const hasChanges = runs.some(isChange);
  return runs.flatMap((run, index): (Line | Fold)[] => {
    const other = runs[run.type === 'removed' ? index + 1 : index - 1];
    const isPair = isChange(run) && isChange(other);
    const lines = run.lines.map((_, at) => ({ run, at, counterpart: isPair ? other?.lines[at] : undefined }));
    const start = index ? CONTEXT_LINES : 0;
    const end = lines.length - (index < runs.length - 1 ? CONTEXT_LINES : 0);
    if (!hasChanges || run.type !== 'same' || end - start < CONTEXT_LINES) return lines;
    return [...lines.slice(0, start), { folded: lines.slice(start, end) }, ...lines.slice(end)];
  });
}

/** Numbered lines with their changes marked, and how many of them the reader has asked to see. */
export class LineList {
  readonly #rows: (Line | Fold)[];
  readonly #isNumbered: boolean;
  #limit = STEP_LINES;

  /** `format` draws a piece of a line. */
  constructor(
    runs: Run[],
    private readonly format: (text: string) => unknown = String,
  ) {
    this.#rows = rowsOf(runs);
    this.#isNumbered = runs.some(({ after }) => after !== undefined);
  }

  render({ t, redraw }: Pick<ViewContext, 't' | 'redraw'>): unknown {
    const rows = this.#rows;
    const renderMore = (count: number, reveal: () => void): unknown => {
      const press = ({ currentTarget }: Event): void => {
        // The button is about to go, and focus must not go with it.
        (currentTarget as Element).parentElement?.focus({ preventScroll: true });
        reveal();
        redraw();
      };
      return html`<button type="button" @click=${press}>${t('moreLines', { count: Math.min(count, STEP_LINES) })}</button>`;
    };
    const renderRow = (row: Line | Fold, index: number): unknown => {
      if ('run' in row) return guard([row, t], () => this.#renderLine(row, t));
      return renderMore(row.folded.length, () => {
        const lines = row.folded.splice(0, STEP_LINES);
        rows.splice(index, row.folded.length ? 0 : 1, ...lines);
        this.#limit += lines.length;
      });
    };
    const rest = rows.length - this.#limit;
    return html`<div class="diff ${this.#isNumbered ? '' : 'unnumbered'}" tabindex="-1" dir="ltr" translate="no">${rows.slice(0, this.#limit).map(renderRow)}${rest > 0 ? renderMore(rest, () => (this.#limit += STEP_LINES)) : ''}</div>`;
  }

  #renderLine({ run, at, counterpart }: Line, t: Translate): unknown {
    const { type } = run;
    const pieces = compareWords(run.lines[at] ?? '', counterpart).map(({ text, isChanged }) =>
      isChanged ? html`<mark class="words">${this.format(text)}</mark>` : this.format(text),
    );
    const label = isChange(run)
      ? html`<span class="visually-hidden">${t(type === 'added' ? 'lineAdded' : 'lineRemoved')} </span>`
      : '';
    const text =
      type === 'added'
        ? html`<ins>${pieces}</ins>`
        : type === 'removed'
          ? html`<del>${pieces}</del>`
          : html`<span>${pieces}</span>`;
    const first = type === 'removed' ? run.before : run.after;
    return html`<div class=${type} data-line=${first === undefined ? nothing : first + at}>${label}<i aria-hidden="true">${SIGNS[type]}</i>${text}</div>`;
  }
}
