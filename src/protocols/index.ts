import { Failure, ownError } from '../core/errors.js';
import type { JsonObject } from '../core/json/json.js';
import { agUi } from './ag-ui/index.js';
import { agentRuntime } from './agent-runtime/index.js';
import { aiSdk } from './ai-sdk/index.js';
import { aiSdkV4 } from './ai-sdk-v4/index.js';
import { anthropic } from './anthropic/index.js';
import { openAiChat } from './openai-chat/index.js';
import { openAiResponses } from './openai-responses/index.js';
import type { Protocol } from './protocol.js';

export const PROTOCOLS = {
  'ag-ui': agUi,
  'ai-sdk': aiSdk,
  'agent-runtime': agentRuntime,
  'ai-sdk-v4': aiSdkV4,
  'openai-chat': openAiChat,
  'openai-responses': openAiResponses,
  anthropic,
};

export type ProtocolName = keyof typeof PROTOCOLS;

const lettersOf = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/** Letter case and separators do not matter. With no name, it is `ag-ui`. */
export function protocolNamed(name: string | null | undefined): Protocol {
  const found = Object.entries(PROTOCOLS).find(([known]) => lettersOf(known) === (lettersOf(name ?? '') || 'agui'));
  if (found) return found[1];
  throw new Failure(ownError('unknown_protocol', { protocol: String(name), known: Object.keys(PROTOCOLS).join(', ') }));
}

/** The name of the protocol that a frame belongs to, if it shows. */
export function protocolOf(frame: JsonObject): string | undefined {
  return Object.entries(PROTOCOLS).find(([, protocol]) => protocol.recognises?.(frame))?.[0];
}
