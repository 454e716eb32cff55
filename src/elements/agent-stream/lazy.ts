import type { Feature } from '../../core/registry/registry.js';

export default { services: { longRun: () => import('./long-run.js') } } satisfies Feature;
