import { register } from 'agent-ui-elements/lazy';
import { strings } from './strings.js';

register({
  protocols: { tables: () => import('./protocol.js') },
  toolViews: { book_table: () => import('./booking-view.js') },
  composerControls: { guests: () => import('./guests-control.js') },
  strings,
});
