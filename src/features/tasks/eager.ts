import type { Feature } from '../../toolkit/core.js';
import task from './task-view.js';

/** The card of a task in the thread. */
export default {
  partViews: { task },
} satisfies Feature;
