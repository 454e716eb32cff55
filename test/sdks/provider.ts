// A stand-in for the model providers' three endpoints.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { sse } from '../support/backend.js';
import { anthropic, chunk, openAiChat, openAiResponses } from '../support/frames.js';

/** The SDKs ask more of a chunk than the client does. */
function chatFrames({ text, call }) {
  const delta = call
    ? { tool_calls: [{ index: 0, id: 'call_1', type: 'function', function: { name: call.name, arguments: '' } }] }
    : { content: text };
  const input = call
    ? [chunk({ tool_calls: [{ index: 0, function: { arguments: JSON.stringify(call.input) } }] })]
    : [];
  const fields = { id: crypto.randomUUID(), object: 'chat.completion.chunk', created: 1, model: 'stand-in' };
  const frames = [...openAiChat.start, chunk(delta), ...input, chunk({}, call ? 'tool_calls' : 'stop')];
  return [...frames.map((frame) => ({ ...fields, ...frame })), '[DONE]'];
}

const framesOf =
  (p) =>
  ({ text, call }) => [...p.start, ...(call ? p.call('call_1', call.name, call.input) : p.text(text)), ...p.finish];

const ENDPOINTS = {
  '/v1/chat/completions': chatFrames,
  '/v1/responses': framesOf(openAiResponses),
  '/v1/messages': framesOf(anthropic),
};

/** Answers each request with the next of `steps`: `{ text }`, `{ call }`, or a function that takes the response. */
export async function startProvider(t) {
  const [steps, requests] = [[], []];
  const server = createServer(async (request, response) => {
    requests.push({ headers: request.headers, body: await json(request) });
    const [step, frames] = [steps.shift(), ENDPOINTS[request.url]];
    if (typeof step === 'function') return step(response, (text) => sse(...frames({ text }).slice(0, 2)));
    if (!step || !frames) return response.writeHead(400).end('The test expected no such request.');
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(sse(...frames(step)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, steps, requests };
}

/** What a model was told, in any of the three forms, as one line for each text, call and result. */
export function outline({ messages, input }) {
  const textOf = (content) => (Array.isArray(content) ? content.map(({ text }) => text).join('') : content);
  const linesOf = (item) => {
    if (typeof item === 'string') return item ? [item] : [];
    const answered = item.tool_call_id ?? item.tool_use_id ?? (item.output && item.call_id);
    if (answered) return [`${answered}: ${textOf(item.output ?? item.content)}`];
    if (/^(function|function_call|tool_use)$/.test(item.type)) return [`calls ${item.call_id ?? item.id}`];
    return [item.text ?? item.content ?? [], item.tool_calls ?? []].flat().flatMap(linesOf);
  };
  return (messages ?? input).flatMap(linesOf);
}
