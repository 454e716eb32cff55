// A scripted agent for the example apps: `node examples/agent.js`. It speaks AG-UI, and the AI SDK's stream at /api/chat.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const INPUT = { city: 'Lisbon' };
const OUTPUT = { celsius: 20 };
const WORDS = ['It ', 'is ', '**sunny** ', 'in ', 'Lisbon.'];

function agUiEvents({ threadId, runId }) {
  const [toolCallId, messageId] = [`call-${runId}`, `text-${runId}`];
  return [
    { type: 'RUN_STARTED', threadId, runId },
    { type: 'TOOL_CALL_START', toolCallId, toolCallName: 'weather' },
    { type: 'TOOL_CALL_ARGS', toolCallId, delta: JSON.stringify(INPUT) },
    { type: 'TOOL_CALL_END', toolCallId },
    { type: 'TOOL_CALL_RESULT', messageId: `result-${runId}`, toolCallId, content: JSON.stringify(OUTPUT) },
    { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' },
    ...WORDS.map((delta) => ({ type: 'TEXT_MESSAGE_CONTENT', messageId, delta })),
    { type: 'TEXT_MESSAGE_END', messageId },
    { type: 'RUN_FINISHED', threadId, runId },
  ];
}

/** Asks before it looks up the weather, and goes on once the user has answered. */
function aiSdkEvents({ messages }) {
  const call = messages.at(-1).parts.find(({ state }) => state === 'approval-responded');
  const toolCallId = call?.toolCallId ?? `call-${messages.length}`;
  const asking = [
    { type: 'tool-input-available', toolCallId, toolName: 'weather', input: INPUT },
    { type: 'tool-approval-request', toolCallId, approvalId: `approval-${messages.length}` },
  ];
  const isApproved = call?.approval.approved;
  const answering = [
    isApproved
      ? { type: 'tool-output-available', toolCallId, output: OUTPUT }
      : { type: 'tool-output-denied', toolCallId },
    { type: 'start-step' },
    { type: 'text-start', id: 'text' },
    ...(isApproved ? WORDS : ['Then I cannot tell.']).map((delta) => ({ type: 'text-delta', id: 'text', delta })),
    { type: 'text-end', id: 'text' },
  ];
  return [{ type: 'start' }, ...(call ? answering : asking), { type: 'finish' }];
}

export async function answer(body, response, request) {
  const events = request.url === '/api/chat' ? aiSdkEvents(body) : agUiEvents(body);
  response.writeHead(200, { 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' });
  for (const event of events) {
    response.write(`data: ${JSON.stringify(event)}\n\n`);
    await pause(60);
  }
  response.end();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  createServer((request, response) =>
    json(request)
      .then((body) => answer(body, response, request))
      .catch(() => response.writeHead(400).end()),
  ).listen(8787, '127.0.0.1', () => console.log('The agent listens on http://127.0.0.1:8787'));
}
