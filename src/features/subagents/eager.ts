import type { Feature } from '../../toolkit/core.js';
import subagent from './subagent-view.js';

/** The conversation of a subagent, under its call. */
export default { services: { subagent } } satisfies Feature;
