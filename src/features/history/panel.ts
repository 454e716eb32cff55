import { THREADS_PARTS } from '../../elements/agent-thread-list/exported-parts.js';
import type { Feature } from '../../toolkit/core.js';
import { persistModeOf } from '../../toolkit/history.js';
import { html } from '../../toolkit/ui.js';

export default {
  panels: {
    threads: {
      side: 'start',
      hasContent: (session) => persistModeOf(session as object) !== 'off',
      render: () => html`<agent-thread-list part="threads" exportparts=${THREADS_PARTS}></agent-thread-list>`,
    },
  },
} satisfies Feature;
