import type { Feature } from '../../toolkit/core.js';

/** What an open card shows: input, results and errors. */
export default {
  services: { details: () => import('./details.js') },
  toolViews: { send_mail: { details: () => import('./mail-view.js'), startsOpen: true } },
} satisfies Feature;
