import type { Feature } from '../../toolkit/core.js';
import sources from './answer-sources.js';
import searchView from './search-view.js';

/** Citations, the list under an answer, and the results of a search. */
export default {
  services: { sources },
  toolViews: { web_search: { details: searchView } },
} satisfies Feature;
