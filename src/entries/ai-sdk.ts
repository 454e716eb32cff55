// The entry `agent-ui-elements/ai-sdk`: for a page whose conversation is kept by the AI SDK's `useChat`.
export { type ChatState, toMessages, type UIMessageLike } from '../protocols/ai-sdk/ui-messages.js';
