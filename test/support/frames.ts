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

export const line = (code, value) => ({ line: `${code}:${JSON.stringify(value)}` });

export const aiSdkV4 = {
  name: 'ai-sdk-v4',
  start: [line('f', { messageId: 'm1' })],
  text: (text) => [line('0', text)],
  call: (toolCallId, toolName, args) => [line('9', { toolCallId, toolName, args })],
  result: (toolCallId, result) => [line('a', { toolCallId, result })],
  error: (message) => [line('3', message)],
  finish: [line('d', { finishReason: 'stop' })],
};

export const chunk = (delta, reason = null) => ({ choices: [{ index: 0, delta, finish_reason: reason }] });

export const openAiChat = {
  name: 'openai-chat',
  start: [chunk({ role: 'assistant', content: null })],
  text: (content) => [chunk({ content })],
  call: (id, name, input) => [
    chunk({ tool_calls: [{ index: 0, id, function: { name, arguments: JSON.stringify(input) } }] }),
  ],
  error: (message) => [{ error: { message, code: 'overloaded' } }],
  finish: [chunk({}, 'stop')],
};

export const item = (fields, index = 1) =>
  ['added', 'done'].map((stage) => ({ type: `response.output_item.${stage}`, output_index: index, item: fields }));

export const openAiResponses = {
  name: 'openai-responses',
  start: [{ type: 'response.created', response: { id: 'resp' } }],
  text: (delta) => [{ type: 'response.output_text.delta', output_index: 0, delta }],
  call: (id, name, input) =>
    item({ type: 'function_call', id: `fc_${id}`, call_id: id, name, arguments: JSON.stringify(input) }),
  hosted: (id, name, input, output) =>
    item({ type: 'mcp_call', id, name, server_label: 'own', arguments: JSON.stringify(input), output }),
  error: (message) => [{ type: 'error', code: 'overloaded', message }],
  finish: [{ type: 'response.completed', response: { id: 'resp' } }],
};

export const block = (fields, ...deltas) => [
  { type: 'content_block_start', index: 1, content_block: fields },
  ...deltas.map((delta) => ({ type: 'content_block_delta', index: 1, delta })),
  { type: 'content_block_stop', index: 1 },
];

export const anthropic = {
  name: 'anthropic',
  start: [{ type: 'message_start', message: { type: 'message', role: 'assistant', content: [] } }],
  text: (text) => [{ type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } }],
  call: (id, name, input) =>
    block({ type: 'tool_use', id, name, input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(input) }),
  hosted: (id, name, input, content) => [
    ...block({ type: 'mcp_tool_use', id, name, input, server_name: 'own' }),
    ...block({ type: 'mcp_tool_result', tool_use_id: id, content }),
  ],
  error: (message) => [{ type: 'error', error: { type: 'overloaded_error', message } }],
  finish: [{ type: 'message_stop' }],
};

/** Those with approvals, tasks and artifacts of their own. */
export const PROTOCOLS = [agUi, aiSdk, agentRuntime];

export const ALL_PROTOCOLS = [...PROTOCOLS, aiSdkV4, openAiChat, openAiResponses, anthropic];
