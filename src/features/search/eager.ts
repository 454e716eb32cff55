import type { Feature } from '../../toolkit/core.js';
import search from './thread-search.js';

/** Find in a long thread. */
export default {
  services: { search },
} satisfies Feature;
