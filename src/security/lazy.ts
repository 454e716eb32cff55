import type { Feature } from '../core/registry/registry.js';

export default { services: { svgGuard: () => import('./svg-guard.js') } } satisfies Feature;
