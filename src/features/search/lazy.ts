import type { Feature } from '../../toolkit/core.js';

/** Find in a long thread. */
export default {
  services: { search: () => import('./thread-search.js') },
} satisfies Feature;
