import type { Feature } from '../../toolkit/core.js';

export default { protocols: { acp: () => import('./protocol.js') } } satisfies Feature;
