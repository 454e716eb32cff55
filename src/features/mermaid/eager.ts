import type { Feature } from '../../toolkit/core.js';
import diagramView from './diagram-view.js';

/** The fence's view is a value, so that it reserves its room at once. Mermaid itself still loads on first need. */
export default {
  fenceViews: { mermaid: diagramView },
  artifactViews: { mermaid: () => import('./diagram-preview.js') },
} satisfies Feature;
