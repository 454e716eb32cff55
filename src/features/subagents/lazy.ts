import type { Feature } from '../../toolkit/core.js';

/** The conversation of a subagent, under its call. */
export default { services: { subagent: () => import('./subagent-view.js') } } satisfies Feature;
