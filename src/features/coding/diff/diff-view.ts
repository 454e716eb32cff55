import { preparedView, type ShownArtifact } from '../../../toolkit/content.js';
import { html, type ViewContext } from '../../../toolkit/ui.js';
import '../strings.js';
import { compareLines } from '../compare.js';
import { styles } from './diff.styles.js';
import { LineList } from './line-list.js';

function prepareDiff({ content, previous = '' }: ShownArtifact, context: ViewContext): () => unknown {
  const runs = compareLines(previous, content);
  if (runs.every(({ type }) => type === 'same')) return () => html`<p class="empty">${context.t('noChanges')}</p>`;
  const lines = new LineList(runs);
  return () => lines.render(context);
}

export default preparedView(prepareDiff, styles);
