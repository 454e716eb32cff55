import type { Feature } from '../../toolkit/core.js';

/** Approvals and the agent's questions, with their forms. */
export default {
  services: {
    approval: () => import('./approval-view.js'),
    answerForm: () => import('./answer-form.js'),
    decideAll: () => import('./decide-all.js'),
  },
  partViews: { question: () => import('./question-view.js') },
} satisfies Feature;
