import type { Feature } from '../../toolkit/core.js';
import { PANEL_PARTS } from '../../elements/artifact-viewer/exported-parts.js';
import { html } from '../../toolkit/ui.js';
import { styles } from './panel.styles.js';

export default {
  panels: {
    artifacts: {
      styles,
      openedBy: 'agent-artifact-open',
      hasContent: ({ store }) => store.getParts('artifact').length > 0,
      render: ({ isCovering, close }) =>
        html`<artifact-viewer part="panel" exportparts=${PANEL_PARTS} exit=${isCovering ? 'back' : 'close'} @agent-artifact-close=${close}></artifact-viewer>`,
    },
  },
} satisfies Feature;
