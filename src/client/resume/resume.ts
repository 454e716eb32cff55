// What only a dropped connection or a reload needs.
export { catchUp } from './catch-up.js';
export { readAgain, skipRepeats } from './reconnect.js';
