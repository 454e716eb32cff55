import type { Feature } from '../../toolkit/core.js';

export default { services: { diff: () => import('./diff-view.js') } } satisfies Feature;
