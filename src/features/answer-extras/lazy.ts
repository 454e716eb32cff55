import type { Feature } from '../../toolkit/core.js';

/** What goes with an answer: the host's own views, its tokens, a comment on its rating, and follow-ups. */
export default { services: { answerExtras: () => import('./answer-extras.js') } } satisfies Feature;
