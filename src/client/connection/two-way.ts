// What a plain HTTP turn does not need: WebSockets, the host's transport, duplex protocols and decisions in mid-turn.
export { sendCancellations, sendDecision } from './decisions.js';
export { duplexOf } from './duplex-channel.js';
export { sendAsMessage } from './message-channel.js';
