import type { Feature } from '../../toolkit/core.js';

/** Citations, the list under an answer, and the results of a search. */
export default {
  services: { sources: () => import('./answer-sources.js') },
  toolViews: { web_search: { details: () => import('./search-view.js') } },
} satisfies Feature;
