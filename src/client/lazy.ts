import type { Feature } from '../core/registry/registry.js';

export default { services: { client: () => import('./api.js') } } satisfies Feature;
