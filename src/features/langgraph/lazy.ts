import type { Feature } from '../../toolkit/core.js';

export default { protocols: { langgraph: () => import('./protocol.js') } } satisfies Feature;
