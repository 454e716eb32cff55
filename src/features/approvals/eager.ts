import type { Feature } from '../../toolkit/core.js';
import approval from './approval-view.js';
import question from './question-view.js';

/** Approvals and the agent's questions, with their forms. */
export default {
  services: { approval, answerForm: () => import('./answer-form.js'), decideAll: () => import('./decide-all.js') },
  partViews: { question },
} satisfies Feature;
