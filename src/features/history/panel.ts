import { THREADS_PARTS } from '../../ui/element/exported-parts.js';
import type { Feature } from '../../toolkit/core.js';
import { persistModeOf } from '../../session/persist.js';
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
