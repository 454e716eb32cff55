import type { JsonObject } from '../core/json/json.js';

export const isAnthropicMessage = ({ type, content }: JsonObject): boolean =>
  type === 'message' && Array.isArray(content);

/**
 * For each built-in protocol, whether a frame can only belong to it. These are kept apart from the protocols, so that
 * a response in the wrong one can be named without loading any.
 */
export const SIGNATURES = {
  'ag-ui': ({ type }) =>
    /^(RUN|STEP|TEXT_MESSAGE|TOOL_CALL|REASONING|THINKING|STATE|MESSAGES|ACTIVITY)_/.test(String(type)),
  'ai-sdk': ({ type }) => /^((start|finish)(-step)?$|(text|reasoning|tool|source|data)-)/.test(String(type)),
  'agent-runtime': ({ type, role }) =>
    type === undefined ? role === 'assistant' : /^(token$|(message|tool_call|task|artifact)\.)/.test(String(type)),
  'ai-sdk-v4': (frame) => 'value' in frame && /^[\da-k]$/.test(String(frame.code)),
  'openai-chat': ({ choices }) => Array.isArray(choices),
  'openai-responses': ({ type, object }) => object === 'response' || String(type).startsWith('response.'),
  // A `ping` proves nothing: servers of any protocol keep a connection open with one.
  anthropic: (frame) =>
    isAnthropicMessage(frame) || /^(message|content_block)_(start|delta|stop)$/.test(String(frame.type)),
} satisfies Record<string, (frame: JsonObject) => boolean>;

export type BuiltInProtocolName = keyof typeof SIGNATURES;
