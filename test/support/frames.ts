// Frames of each protocol for the same few happenings, so that one suite can run over all of them.
export const MAIL = { to: 'team@example.com', subject: 'Hello' };

export const agUi = {
  name: 'ag-ui',
  start: [{ type: 'RUN_STARTED', threadId: 't', runId: 'r' }],
  text: (delta, messageId = 'm1') => [{ type: 'TEXT_MESSAGE_CONTENT', messageId, delta }],
  call: (toolCallId, toolCallName, input) => [
    { type: 'TOOL_CALL_START', toolCallId, toolCallName, parentMessageId: 'm1' },
    { type: 'TOOL_CALL_ARGS', toolCallId, delta: JSON.stringify(input) },
    { type: 'TOOL_CALL_END', toolCallId },
  ],
  result: (toolCallId, content) => [{ type: 'TOOL_CALL_RESULT', messageId: `r-${toolCallId}`, toolCallId, content }],
  /** Asks for the approval of calls and ends the reply. An approval has the id of its call. */
  ask: (...ids) => [
    {
      type: 'RUN_FINISHED',
      outcome: { type: 'interrupt', interrupts: ids.map((id) => ({ id, reason: 'tool_call', toolCallId: id })) },
    },
  ],
  carry: (name, value) => [{ type: 'CUSTOM', name, value }],
  error: (message) => [{ type: 'RUN_ERROR', message, code: 'overloaded' }],
  finish: [{ type: 'RUN_FINISHED', threadId: 't', runId: 'r' }],
};

export const aiSdk = {
  name: 'ai-sdk',
  start: [{ type: 'start' }, { type: 'start-step' }],
  text: (delta, id = '0') => [{ type: 'text-delta', id, delta }],
  call: (toolCallId, toolName, input) => [{ type: 'tool-input-available', toolCallId, toolName, input }],
  result: (toolCallId, output) => [{ type: 'tool-output-available', toolCallId, output }],
  ask: (...ids) => [
    ...ids.map((id) => ({ type: 'tool-approval-request', approvalId: id, toolCallId: id })),
    { type: 'finish' },
  ],
  carry: (name, data) => [{ type: `data-${name}`, data }],
  error: (errorText) => [{ type: 'error', errorText }],
  finish: [{ type: 'finish' }],
};

export const agentRuntime = {
  name: 'agent-runtime',
  start: [{ type: 'task.status', task_id: 'run', status: 'running' }],
  text: (content, id = 'm1') => [{ type: 'message.token', id, content }],
  call: (id, name, input) => [{ type: 'tool_call.created', id, name, arguments: JSON.stringify(input) }],
  result: (id, result) => [{ type: 'tool_call.result', id, result }],
  ask: (...ids) => ids.map((id) => ({ type: 'task.waiting_confirmation', task_id: 'run', tool_call_id: id })),
  carry: (name, value) => [{ type: `${name}.updated`, [name]: value }],
  error: (message) => [{ type: 'error', code: 'overloaded', message }],
  finish: [{ type: 'task.status', task_id: 'run', status: 'completed' }],
};

export const PROTOCOLS = [agUi, aiSdk, agentRuntime];
