import type { Feature } from '../../toolkit/core.js';

export default { protocols: { a2a: () => import('./protocol.js') } } satisfies Feature;
