import type { Feature } from '../../toolkit/core.js';

export default { services: { math: () => import('./mathml.js') } } satisfies Feature;
