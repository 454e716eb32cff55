// A scripted model behind OpenAI's chat endpoint. It keeps no state, so any number of conversations can share it.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { sse } from '../support/backend.js';

const textOf = (content) => (Array.isArray(content) ? content.map(({ text }) => text).join('') : (content ?? ''));

/** Providers refuse a history in which a call is not followed at once by exactly one result. */
function faultIn(messages) {
  const open = new Set();
  for (const { role, tool_calls: calls, tool_call_id: answered } of messages) {
    if (role === 'tool' && !open.delete(answered)) return `The result for ${answered} follows no call.`;
    if (role !== 'tool' && open.size) break;
    for (const { id } of calls ?? []) open.add(id);
  }
  return open.size ? `No result follows ${[...open].join(', ')}.` : undefined;
}

/** `script` has the calls to make for a user's message. Once they have results, or for any other message, it talks. */
function replyTo(messages, script) {
  const asked = textOf(messages.findLast(({ role }) => role === 'user').content);
  if (messages.at(-1).role !== 'user') return { content: 'That is settled.' };
  if (!script[asked]) return { content: `You said: ${asked}` };
  const calls = script[asked].map(({ name, input }, index) => ({
    index,
    id: `call_${randomUUID().slice(0, 8)}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }));
  return { content: 'I need to ask first.', tool_calls: calls };
}

function deltasOf({ content, tool_calls: calls = [] }) {
  const pieces = calls.flatMap((call) => [
    { ...call, function: { ...call.function, arguments: '' } },
    { index: call.index, function: { arguments: call.function.arguments } },
  ]);
  return [{ role: 'assistant', content: '' }, { content }, ...pieces.map((piece) => ({ tool_calls: [piece] }))];
}

/** `heard` has each request's messages, as one line of text for each. `faults` has what a provider would refuse. */
export async function startModel(script) {
  const [heard, faults] = [[], []];
  const server = createServer(async (request, response) => {
    const { messages, stream } = await json(request);
    heard.push(messages.map(({ role, content }) => `${role}: ${textOf(content)}`));
    const fault = faultIn(messages);
    if (fault) {
      faults.push(fault);
      return response.writeHead(400).end(JSON.stringify({ error: { message: fault } }));
    }
    const reply = replyTo(messages, script);
    const fields = { id: `chatcmpl-${randomUUID().slice(0, 8)}`, created: 1, model: 'scripted' };
    const end = { index: 0, finish_reason: reply.tool_calls ? 'tool_calls' : 'stop' };
    if (!stream) {
      const choices = [{ ...end, message: { role: 'assistant', ...reply } }];
      return response.setHeader('content-type', 'application/json').end(JSON.stringify({ ...fields, choices }));
    }
    const choices = [...deltasOf(reply).map((delta) => ({ index: 0, delta })), { ...end, delta: {} }];
    const chunks = choices.map((choice) => ({ ...fields, object: 'chat.completion.chunk', choices: [choice] }));
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(sse(...chunks, '[DONE]'));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${server.address().port}`, heard, faults, close };
}
