// What a plain HTTP turn does not need: WebSockets, the host's transport and decisions in mid-turn.
export { sendCancellations, sendDecision } from './decisions.js';
export { sendAsMessage } from './message-channel.js';
