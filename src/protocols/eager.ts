import type { Feature } from '../core/registry/registry.js';
import { agentRuntime, agUi, aiSdk, aiSdkV4, anthropic, openAiChat, openAiResponses } from './built-in.js';

export default {
  protocols: {
    'ag-ui': agUi,
    'ai-sdk': aiSdk,
    'agent-runtime': agentRuntime,
    'ai-sdk-v4': aiSdkV4,
    'openai-chat': openAiChat,
    'openai-responses': openAiResponses,
    anthropic,
  },
} satisfies Feature;
