import type { ToolPart } from '../../toolkit/core.js';
import { foldedSection, partToggle, type Services } from '../../toolkit/messages.js';
import { css, html, nothing } from '../../toolkit/ui.js';
import './strings.js';
import { countLines, type FileChange } from './calls/file-change.js';
import { hasChangedFiles } from './calls/outcome.js';
import { workOf } from './calls/work.js';
import { renderCounts, renderFile } from './file-view.js';
import { fileStyles } from './file.styles.js';
import type { TreeFile } from './tree/tree-rows.js';
import { renderTree } from './tree/tree-view.js';
import { treeStyles } from './tree/tree.styles.js';

interface ChangedFile extends TreeFile {
  /** In the order of the calls. */
  changes: FileChange[];
}

const styles = css`
  .changed-files .fold > button .counts {
    margin-inline-start: var(--_space-1);
    font: var(--_caption);
  }
  .changed-files :is(.tree, .file) {
    margin-block-start: var(--_space-2);
  }
  .changed-files .tree {
    border: var(--_hairline);
    border-radius: var(--_radius-m);
  }
`;

/** The files that these calls have changed, each under the last path that it had. */
function filesChangedBy(calls: readonly [call: ToolPart, name: string][]): ChangedFile[] {
  const files = new Map<string, FileChange[]>();
  const tidy = (path: string): string => path.replace(/^(\.\/)+/, '');
  for (const [call, name] of calls) {
    // A mapped call shows as its artifact.
    const work = !call.mapped && hasChangedFiles(call) ? workOf(call, name) : undefined;
    for (const change of work?.kind === 'edit' ? work.changes : []) {
      const [from, to] = [tidy(change.path), tidy(change.movedTo ?? change.path)];
      const changes = files.get(from) ?? [];
      changes.push(change);
      files.delete(from);
      files.set(to, files.get(to)?.concat(changes) ?? changes);
    }
  }
  return [...files].map(([path, changes]) => ({ id: path, path, changes }));
}

/** One line under an answer, which opens to a tree. The diffs of the file that is chosen there show below it. */
export const changedFiles: Services['coding']['changedFiles'] = {
  styles: [fileStyles, treeStyles, styles],
  render(calls, context) {
    const { t, state } = context;
    const files = filesChangedBy(calls);
    if (!files.length) return nothing;
    const label = t('filesChanged', { count: files.length });
    const chosen = files.length > 1 ? files.find(({ id }) => id === state.chosen) : files[0];
    const renderNote = ({ changes }: ChangedFile): unknown =>
      html`<span class="notes">${changes.at(-1)?.action === 'deleted' ? html`<span class="action deleted">${t('fileDeleted')}</span>` : nothing}${renderCounts(countLines(changes), t)}</span>`;
    const choose = ({ id }: ChangedFile): unknown => (state.chosen = id);
    const content = (): unknown => [
      files.length > 1 ? renderTree({ label, files, selected: chosen?.id, choose, renderNote }, context) : nothing,
      chosen?.changes.map((change) => renderFile(change, context)),
    ];
    const head = html`${label}${renderCounts(countLines(files.flatMap(({ changes }) => changes)), t)}`;
    return html`<div part="changed-files" class="changed-files">${foldedSection(head, partToggle(context, 'files'), content)}</div>`;
  },
};
