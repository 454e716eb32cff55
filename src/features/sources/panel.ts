import { SIDEBAR_PARTS } from '../../elements/agent-sources/exported-parts.js';
import type { Feature } from '../../toolkit/core.js';
import { html } from '../../toolkit/ui.js';

export default {
  panels: {
    sources: {
      title: 'sourcesTitle',
      openedBy: 'agent-sources-open',
      render: () => html`<agent-sources exportparts=${SIDEBAR_PARTS}></agent-sources>`,
    },
  },
} satisfies Feature;
