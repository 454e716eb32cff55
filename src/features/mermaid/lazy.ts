import type { Feature } from '../../toolkit/core.js';

export default {
  fenceViews: { mermaid: () => import('./diagram-view.js') },
  artifactViews: { mermaid: () => import('./diagram-preview.js') },
} satisfies Feature;
