import { revealInvisibles } from '../../toolkit/messages.js';
import { html, nothing, type Translate, type ViewContext } from '../../toolkit/ui.js';
import { countLines, type FileChange, type LineCounts } from './calls/file-change.js';
import type { Run } from './compare.js';
import { LineList } from './diff/line-list.js';
import './strings.js';

const ACTIONS = { created: 'fileCreated', deleted: 'fileDeleted', written: 'fileWritten' } as const;

/** `+3 −1`. It has its own colours, since it also shows in the row of a card that has none of this feature's styles. */
export function renderCounts({ added, removed }: LineCounts, t: Translate): unknown {
  if (!added && !removed) return nothing;
  return html`<bdi class="counts" dir="ltr" role="img" aria-label=${t('lineCounts', { added, removed })}><span .style=${'color:var(--_success)'}>+${added}</span> <span .style=${'color:var(--_danger)'}>−${removed}</span></bdi>`;
}

/** A path with its folders muted. One that could pass for another is in quotes. */
function renderPath(given: string): unknown {
  const path = /^[\s"]|\s$|[\n\t]/.test(given) ? JSON.stringify(given) : given;
  const cut = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1;
  return html`<code class="path" dir="ltr" translate="no" title=${path}><span class="muted">${revealInvisibles(path.slice(0, cut))}</span><span>${revealInvisibles(path.slice(cut))}</span></code>`;
}

function renderLines(runs: Run[], context: ViewContext): unknown {
  const lists = (context.state.lines ??= new WeakMap()) as WeakMap<Run[], LineList>;
  const list = lists.get(runs) ?? new LineList(runs, revealInvisibles);
  lists.set(runs, list);
  return list.render(context);
}

/** A file's path above its lines. With `isWhole`, as in an approval, neither is cut nor put in a box that scrolls. */
export function renderFile(file: FileChange, context: ViewContext, isWhole = false, control?: unknown): unknown {
  const { t } = context;
  const { path, movedTo, action, runs } = file;
  const lines = isWhole
    ? renderLines(runs, context)
    : html`<div class="file-lines" tabindex="0" role="group" aria-label=${path}>${renderLines(runs, context)}</div>`;
  return html`<div part="file" class="file ${isWhole ? 'whole' : ''}">
    <div class="file-head">
      <span class="paths" dir="ltr">${renderPath(path)}${movedTo ? html`<span>→</span>${renderPath(movedTo)}` : nothing}</span>
      ${action ? html`<span class="action ${action}">${t(ACTIONS[action])}</span>` : nothing}${renderCounts(countLines([file]), t)}${control}
    </div>
    ${runs.length ? lines : nothing}
  </div>`;
}
