import type { Feature } from '../../toolkit/core.js';

/** Terminals, diffs, reads and trees of files. */
export default {
  services: { coding: () => import('./coding-views.js'), diff: () => import('./diff/diff-view.js') },
} satisfies Feature;
