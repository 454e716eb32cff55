// The part of `agent-ui-elements/extend` that protocols are written with. It needs no DOM.
export type { AgentRequest } from '../core/request.js';
export { agentRuntime, agUi, aiSdk, aiSdkV4, anthropic, openAiChat, openAiResponses } from '../protocols/built-in.js';
export type { AgentConnection, Frame, FrameStream, Link } from '../protocols/duplex.js';
export type { Decoder, DuplexProtocol, FrameDecoder, Protocol } from '../protocols/protocol.js';
export { base64Of, inlineTextOf } from '../protocols/shared/files.js';
export { decodeReview, encodeReviews } from '../protocols/shared/reviews.js';
export { resultTextOf } from '../protocols/shared/writing.js';
export { protocolFor } from '../protocols/lookup.js';
export { openLink } from '../client/connection/open-link.js';
