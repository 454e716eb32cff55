import type { Feature } from '../../toolkit/core.js';
import editing from './editing-views.js';

/** The editor of a user message, the warning before a branch, and the stepper between versions. */
export default {
  services: { editing },
} satisfies Feature;
