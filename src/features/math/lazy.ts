import type { Feature } from '../../toolkit/core.js';

export default { services: { math: () => import('./math.js') } } satisfies Feature;
