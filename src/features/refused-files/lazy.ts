import type { Feature } from '../../toolkit/core.js';

/** Names the files that a server refused, and offers to remove them. */
export default { services: { refusedFiles: () => import('./offer.js') } } satisfies Feature;
