import type { Feature } from '../../toolkit/core.js';

/** The card of a task in the thread. */
export default {
  partViews: { task: () => import('./task-view.js') },
} satisfies Feature;
