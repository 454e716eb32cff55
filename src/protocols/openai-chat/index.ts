import type { Protocol } from '../protocol.js';
import { SIGNATURES } from '../signatures.js';
import { chatMessagesOf, chatToolsOf } from '../shared/chat-messages.js';
import { COMMON_FILES } from '../shared/files.js';
import { ChatDecoder } from './decoder.js';

const openAiChat: Protocol = {
  accept: 'text/event-stream, application/json',
  fileTypes: `${COMMON_FILES}, audio/mpeg, .mp3, .wav`,
  recognises: SIGNATURES['openai-chat'],
  createDecoder: () => new ChatDecoder(),

  encode: (request) => ({
    model: request.model,
    stream: true,
    stream_options: request.body.stream === false ? undefined : { include_usage: true },
    // Some compatible servers know only the older name, and OpenAI refuses the two together.
    max_completion_tokens: request.body.max_tokens ? undefined : request.maxTokens,
    ...request.body,
    tools: chatToolsOf(request),
    messages: chatMessagesOf(request),
  }),
};

export default openAiChat;
