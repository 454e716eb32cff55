import type { Feature } from '../../toolkit/core.js';

export default { partViews: { artifact: () => import('./artifact-card.js') } } satisfies Feature;
