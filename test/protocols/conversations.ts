import { AgentStore } from '../../src/entries/core.js';
import { DEFAULT_LIMITS } from '../../src/core/limits.js';
import builtIn from '../../src/protocols/eager.js';
import { partsOf, textIn } from '../support/backend.js';
import { anthropic, block, chunk, item, line, openAiResponses } from '../support/frames.js';
import { asJson } from '../support/seeded.js';

export const LOOK = {
  name: 'look',
  description: 'Looks it up',
  parameters: { type: 'object', properties: { q: { type: 'string' } } },
};

export const FILES = [
  { type: 'file', mediaType: 'image/png', url: 'data:image/png;base64,AAAA' },
  { type: 'file', mediaType: 'image/png', url: 'https://example.com/a.png' },
  { type: 'file', mediaType: 'application/pdf', url: 'data:application/pdf;base64,BBBB', name: 'b.pdf' },
  { type: 'file', mediaType: 'application/pdf', url: 'https://example.com/c.pdf', name: 'c.pdf' },
  { type: 'file', mediaType: 'text/plain', url: 'data:text/plain,caf%C3%A9 中', name: 'd.txt' },
  { type: 'file', mediaType: 'audio/wav', url: 'data:audio/wav;base64,CCCC', name: 'e.wav' },
];

export const encode = (name, messages, fields = {}) =>
  asJson(
    builtIn.protocols[name].encode({
      threadId: 't',
      runId: 'r',
      trigger: 'send',
      messages,
      answers: [],
      tools: [],
      state: {},
      context: [],
      body: {},
      ...fields,
    }),
  );

export const importAs = (name, messages) => builtIn.protocols[name].importMessages(messages, DEFAULT_LIMITS);

/** A store that is driven by one protocol's decoder, with no client between them. */
export function converse(name) {
  const store = new AgentStore();
  const messages = () => store.getTranscript().messages;
  const chat = {
    store,
    messages,
    decoder: undefined,
    text: (type) => textIn(messages(), type),
    parts: (type) => partsOf(messages(), type),
    request: (fields, protocol = name) => encode(protocol, messages(), fields),
    say(text, files = [], role = 'user') {
      const parts = [{ type: 'text', text }, ...files];
      store.apply({ type: 'message', message: { id: `u${messages().length}`, role, status: 'completed', parts } });
      return chat;
    },
    /** Plays a reply. One with no end was stopped. */
    hear(...frames) {
      chat.decoder = builtIn.protocols[name].createDecoder(
        { threadId: 't', messages: messages(), tools: [] },
        DEFAULT_LIMITS,
      );
      const events = frames
        .flat()
        .map((frame) => (frame.line ? { code: frame.line[0], value: JSON.parse(frame.line.slice(2)) } : frame))
        .flatMap((frame) => chat.decoder.decode(frame));
      chat.end = events.find(({ type }) => type === 'run-end') ?? { type: 'run-end', status: 'interrupted' };
      [{ type: 'run-start' }, ...events.filter(({ type }) => type !== 'run-end'), chat.end].forEach(store.apply);
      return chat;
    },
    /** Gives a call its result, as a tool in the page does. */
    answer(toolCallId, output) {
      store.apply({ type: 'tool-result', toolCallId, output });
      return chat;
    },
  };
  return chat;
}

export const thinking = (text, signature) =>
  block(
    { type: 'thinking', thinking: '', signature: '' },
    { type: 'thinking_delta', thinking: text },
    { type: 'signature_delta', signature },
  );

export const stop = (reason) => [{ type: 'message_delta', delta: { stop_reason: reason } }, ...anthropic.finish];

export const reasoning = (id, text, index = 0) =>
  item(
    { type: 'reasoning', id, summary: text ? [{ type: 'summary_text', text }] : [], encrypted_content: `sealed-${id}` },
    index,
  );

export const said = (id, text, index = 1) =>
  item(
    {
      type: 'message',
      id,
      role: 'assistant',
      status: 'completed',
      content: [{ type: 'output_text', text, annotations: [] }],
    },
    index,
  );

export const completed = (id) => ({ type: 'response.completed', response: { id } });

export const CITATION = {
  type: 'web_search_result_location',
  url: 'https://example.com/',
  title: 'Times',
  cited_text: '07:10',
  encrypted_index: 'idx',
};
export const HITS = [
  { type: 'web_search_result', url: 'https://example.com/', title: 'Times', encrypted_content: 'enc' },
];
export const SEARCH = {
  type: 'web_search_call',
  id: 'ws',
  status: 'completed',
  action: { type: 'search', query: 'ferry' },
};

/** For each provider: a reply with signed reasoning and a call; the reply to its result; a reply that is stopped. */
const REPLIES = {
  'openai-chat': [
    [
      chunk({ reasoning_content: 'Hm' }),
      chunk(
        { tool_calls: [{ index: 0, id: 'c1', function: { name: 'look', arguments: '{"q": "a"}' } }] },
        'tool_calls',
      ),
    ],
    [chunk({ content: 'At 07:10.' }, 'stop')],
    [chunk({ tool_calls: [{ index: 0, id: 'c2', function: { name: 'look', arguments: '{"q":"b' } }] })],
  ],
  'openai-responses': [
    [openAiResponses.start, reasoning('rs1', 'Hm'), openAiResponses.call('c1', 'look', { q: 'a' }), completed('r1')],
    [openAiResponses.start, reasoning('rs2'), item(SEARCH), said('m2', 'At 07:10.', 2), completed('r2')],
    [
      openAiResponses.start,
      reasoning('rs3', 'So'),
      openAiResponses.call('c2', 'look', {})[0],
      { type: 'response.function_call_arguments.delta', output_index: 1, delta: '{"q":"b' },
    ],
  ],
  anthropic: [
    [
      anthropic.start,
      thinking('Hm', 'sig'),
      block({ type: 'redacted_thinking', data: 'sealed' }),
      anthropic.call('c1', 'look', { q: 'a' }),
      stop('tool_use'),
    ],
    [
      anthropic.start,
      block({ type: 'server_tool_use', id: 'ws', name: 'web_search', input: { query: 'ferry' } }),
      block({ type: 'web_search_tool_result', tool_use_id: 'ws', content: HITS }),
      block({ type: 'text', text: '' }, { type: 'text_delta', text: 'At ' }),
      block(
        { type: 'text', text: '' },
        { type: 'citations_delta', citation: CITATION },
        { type: 'text_delta', text: '07:10.' },
      ),
      stop('end_turn'),
    ],
    [anthropic.start, anthropic.call('c2', 'look', { q: 'b' }).slice(0, 2)],
  ],
  'ai-sdk-v4': [
    [
      line('f', {}),
      line('g', 'Hm'),
      line('j', { signature: 'sig' }),
      line('i', { data: 'sealed' }),
      line('9', { toolCallId: 'c1', toolName: 'look', args: { q: 'a' } }),
      line('d', {}),
    ],
    [line('f', {}), line('0', 'At 07:10.'), line('d', {}), line('8', [{ rated: 5 }])],
    [
      line('f', {}),
      line('b', { toolCallId: 'c2', toolName: 'look' }),
      line('c', { toolCallId: 'c2', argsTextDelta: '{"q":"b' }),
    ],
  ],
};

export const PROVIDERS = Object.keys(REPLIES);

/** A conversation that is about to ask its third question. */
export function threeTurns(name, files = []) {
  const [calling, answering, stopped] = REPLIES[name];
  return converse(name)
    .say('One', files)
    .hear(...calling)
    .answer('c1', { at: 7 })
    .hear(...answering)
    .say('Two')
    .hear(...stopped)
    .say('Three');
}

export const MAY_HAVE_RUN = 'The user approved this call, but its result never came. It may have run.';
export const STOPPED = 'The call was stopped before it gave a result. It may or may not have taken effect.';

export const NOTES = '周报\r\nCafé 😀';

/** An image, a PDF and a text file, as the composer gives them. */
export const ATTACHMENTS = [
  ['image/png', 'dot.png', 'PNG'],
  ['application/pdf', '报告.pdf', '%PDF-1.7'],
  ['text/plain', 'notes.txt', NOTES],
].map(([mediaType, name, content]) => ({
  mediaType,
  name,
  url: `data:${mediaType};base64,${btoa(String.fromCharCode(...new TextEncoder().encode(content)))}`,
}));
