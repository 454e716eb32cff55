// What a plain HTTP request does not need: WebSockets, the host's own transport, and duplex protocols.
export { DuplexChannel } from './duplex-channel.js';
export { sendOverSocket, sendOverTransport } from './message-channel.js';
export { TurnSocket } from '../../transports/socket.js';
