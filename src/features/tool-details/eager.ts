import type { Feature } from '../../toolkit/core.js';
import details from './details.js';
import mailView from './mail-view.js';

/** What an open card shows: input, results and errors. */
export default {
  services: { details },
  toolViews: { send_mail: { details: mailView, startsOpen: true } },
} satisfies Feature;
