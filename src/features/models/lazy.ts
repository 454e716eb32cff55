import type { Feature } from '../../toolkit/core.js';

/** The picker of the model, and the meter of its context. */
export default { services: { modelControls: () => import('./model-controls.js') } } satisfies Feature;
