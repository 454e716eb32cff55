import type { Feature } from '../../toolkit/core.js';

/** The editor of a user message, the warning before a branch, and the stepper between versions. */
export default {
  services: { editing: () => import('./editing-views.js') },
} satisfies Feature;
