import type { Feature } from '../core/registry/registry.js';

export default {
  protocols: {
    'ag-ui': () => import('./ag-ui/lazy.js'),
    'ai-sdk': () => import('./ai-sdk/index.js'),
    'agent-runtime': () => import('./agent-runtime/index.js'),
    'ai-sdk-v4': () => import('./ai-sdk-v4/index.js'),
    'openai-chat': () => import('./openai-chat/index.js'),
    'openai-responses': () => import('./openai-responses/index.js'),
    anthropic: () => import('./anthropic/index.js'),
  },
} satisfies Feature;
