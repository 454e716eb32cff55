// What only a conversation with an approval or a question needs.
export { AlwaysAllowed } from './always-allowed.js';
export { readAnswer } from './read-answer.js';
