import type { Protocol } from '../protocol.js';
import { SIGNATURES } from '../signatures.js';
import { chatMessagesOf, chatToolsOf } from '../shared/chat-messages.js';
import { AgentRuntimeDecoder } from './decoder.js';

const agentRuntime: Protocol = {
  accept: 'text/event-stream, application/json',
  recognises: SIGNATURES['agent-runtime'],
  createDecoder: (request) => new AgentRuntimeDecoder(request),

  encode: (request) => ({
    session_id: request.threadId,
    model: request.model,
    stream: true,
    enable_confirmation: true,
    ...request.body,
    tools: chatToolsOf(request) ?? [],
    messages: chatMessagesOf(request),
  }),

  encodeAnswer: ({ threadId, body }, { id, status, input, inputText, approval }) => {
    const approved = status !== 'canceled' && approval?.approved === true;
    return {
      session_id: threadId,
      ...body,
      task_id: approval?.wire?.taskId,
      tool_call_id: id,
      approved,
      arguments: approved && approval.edited ? (inputText ?? JSON.stringify(input)) : undefined,
      reason: approval?.reason,
    };
  },
};

export default agentRuntime;
