import type { Feature } from '../../toolkit/core.js';

export default { services: { highlight: () => import('./highlighter.js') } } satisfies Feature;
