import type { Feature } from '../../toolkit/core.js';

export default { services: { composerInput: () => import('./plugin.js') } } satisfies Feature;
