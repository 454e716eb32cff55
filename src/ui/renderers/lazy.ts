import type { Feature } from '../../core/registry/registry.js';

export default { services: { hostView: () => import('./host-view.js') } } satisfies Feature;
