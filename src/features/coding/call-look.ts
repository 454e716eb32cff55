import type { ToolPart } from '../../toolkit/core.js';
import { type CallLook, drawView, inputRows, type ToolDetails } from '../../toolkit/messages.js';
import { html, nothing, type Translate } from '../../toolkit/ui.js';
import { callStyles, renderWork, textOfRead } from './call-views.js';
import { resultOfCommand } from './calls/command.js';
import { reportsFailure } from './calls/fields.js';
import { countLines } from './calls/file-change.js';
import { hasChangedFiles } from './calls/outcome.js';
import { type Work, workOf } from './calls/work.js';
import { renderCounts } from './file-view.js';
import './strings.js';

/** The view of each call's work. It stays the same object, so that it keeps its DOM as the call goes on. */
const views = new WeakMap<Work, ToolDetails>();
/** The row has room for about this much of a path, and its end says most. */
const ROW_FOLDERS = 2;
/** A longer line, as in minified code, is left to the plain view, which shows a page of it at a time. */
const MAX_LINE_LENGTH = 10_000;

const hasLongLine = (lines: string[]): boolean => lines.some(({ length }) => length > MAX_LINE_LENGTH);

function viewOf(work: Work): ToolDetails {
  const view = views.get(work) ?? { styles: callStyles, render: (call, context) => renderWork(work, call, context) };
  views.set(work, view);
  return view;
}

function shortPath(path: string): string {
  const steps = path.split('/');
  return steps.length > ROW_FOLDERS + 2 ? ['…', ...steps.slice(-ROW_FOLDERS - 1)].join('/') : path;
}

function rowOf(work: Work, call: ToolPart, t: Translate): CallLook | undefined {
  if (work.kind === 'read') {
    const lines = textOfRead(call)?.split('\n');
    const isCode = call.output === undefined || (lines && !hasLongLine(lines) && !reportsFailure(call.output));
    return isCode ? { summary: shortPath(work.path) } : undefined;
  }
  if (work.kind === 'edit') {
    if (work.changes.some(({ runs }) => runs.some(({ lines }) => hasLongLine(lines)))) return undefined;
    const counts = hasChangedFiles(call) ? renderCounts(countLines(work.changes), t) : nothing;
    const summary = work.changes.map(({ path }) => shortPath(path)).join(', ');
    return { summary, outcome: counts === nothing ? nothing : html`${counts} · ` };
  }
  const { texts, exitCode } = resultOfCommand(call);
  const code = html`<span .style=${exitCode ? 'color:var(--_danger)' : ''}>${t('exitCode', { code: String(exitCode) })}</span> · `;
  return {
    summary: work.commands.join('; '),
    outcome: exitCode === undefined ? nothing : code,
    hasFailed: Boolean(exitCode),
    isOpen: Boolean(exitCode || (call.status === 'running' && texts.length)),
    showsError: call.output === undefined && texts.length > 0,
  };
}

/** How a card shows a command, an edit or a read. */
export function lookOf(call: ToolPart, name: string, t: Translate): CallLook | undefined {
  const work = workOf(call, name);
  const row = work && rowOf(work, call, t);
  if (!work || !row) return undefined;
  const details = viewOf(work);
  return {
    ...row,
    details,
    renderInput: (context) => drawView(details, call, { ...context, fallback: () => inputRows(call, context) }),
  };
}
