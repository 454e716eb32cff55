import type { Feature } from '../../core/registry/registry.js';

export default { services: { session: () => import('./service.js') } } satisfies Feature;
