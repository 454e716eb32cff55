import type { Feature } from '../../toolkit/core.js';

export default { services: { history: () => import('./service.js') } } satisfies Feature;
