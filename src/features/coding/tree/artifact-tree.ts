import { ref } from 'lit/directives/ref.js';
import type { Services } from '../../../toolkit/messages.js';
import { css, html } from '../../../toolkit/ui.js';
import '../strings.js';
import { renderTree } from './tree-view.js';
import { treeStyles } from './tree.styles.js';

const styles = css`
  .artifact-tree {
    flex: none;
    border-block-end: var(--_hairline);
  }
  .artifact-tree .tree {
    position: relative;
    max-block-size: min(218px, 30vh);
  }
`;

/** `scrollIntoView` would move the page as well. */
function revealSelected(box: Element): void {
  const row = box.querySelector<HTMLElement>('[aria-selected=true]');
  const tree = row?.parentElement;
  if (!row || !tree) return;
  const lowest = row.offsetTop + row.offsetHeight - tree.clientHeight;
  tree.scrollTop = Math.min(Math.max(tree.scrollTop, lowest), row.offsetTop);
}

/** The artifacts of a viewer by their paths. */
export const artifactTree: Services['coding']['artifactTree'] = {
  styles: [treeStyles, styles],
  render({ artifacts, shown, choose }, context) {
    const { t, state } = context;
    const files = artifacts.map((artifact) => ({ id: artifact.id, path: artifact.title || t('artifact'), artifact }));
    const reveal = (box?: Element): void => {
      if (!box || state.revealed === shown.id) return;
      state.revealed = shown.id;
      requestAnimationFrame(() => revealSelected(box));
    };
    const tree = renderTree(
      { label: t('fileTree'), files, selected: shown.id, choose: ({ artifact }) => choose(artifact) },
      context,
    );
    return html`<div part="tree" class="artifact-tree" ${ref(reveal)}>${tree}</div>`;
  },
};
