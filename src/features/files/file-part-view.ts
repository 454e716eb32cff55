import { css, html } from 'lit';
import type { Part } from '../../toolkit/core.js';
import { chipStyles, fileView, type PartView } from '../../toolkit/messages.js';

const styles = css`
  [data-role='user'] > [part='file'] {
    max-inline-size: min(320px, 100%);
  }
  [data-role='user'] > [part='file'] img {
    max-block-size: 240px;
    outline: var(--_hairline);
  }
`;

export default {
  styles: [chipStyles, styles],
  render: (file, { markdown }) => html`<div part="file">${fileView(file, markdown)}</div>`,
} satisfies PartView<Part & { type: 'file' }>;
