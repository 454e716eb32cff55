import type { Protocol } from '../protocol.js';
import { toChatMessages } from '../shared/chat-messages.js';
import { AgentRuntimeDecoder } from './decoder.js';

export const agentRuntime: Protocol = {
  accept: 'text/event-stream, application/json',
  recognises: ({ type }) => /^(token$|(message|tool_call|task|artifact)\.)/.test(String(type)),
  createDecoder: (request) => new AgentRuntimeDecoder(request),

  encode: ({ threadId, messages, body }) => ({
    session_id: threadId,
    tools: [],
    stream: true,
    enable_confirmation: true,
    ...body,
    messages: toChatMessages(messages),
  }),

  encodeAnswer: ({ threadId, body }, { id, status, input, approval }) => {
    const approved = status !== 'canceled' && approval?.approved === true;
    return {
      session_id: threadId,
      ...body,
      task_id: approval?.wire?.taskId,
      tool_call_id: id,
      approved,
      arguments: approved && approval.edited ? JSON.stringify(input) : undefined,
      reason: approval?.reason,
    };
  },
};
