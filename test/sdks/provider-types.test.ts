import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { it } from 'node:test';
import { ATTACHMENTS, converse, FILES, LOOK, threeTurns } from '../protocols/conversations.js';
import { typeErrors } from './type-errors.js';

const SHARED = new URL('../../../shared/fixtures/streams/', import.meta.url);
const SETTINGS = {
  model: 'm',
  instructions: 'Be brief',
  maxTokens: 99,
  tools: [LOOK, { name: 'search', description: '' }],
};

const TYPES = {
  'openai-chat': "import('openai').OpenAI.ChatCompletionCreateParams",
  'openai-responses': "import('openai').OpenAI.Responses.ResponseCreateParams",
  anthropic: "import('@anthropic-ai/sdk').Anthropic.MessageCreateParams",
};

/** OpenAI has no `reasoning_content`. It goes only to the compatible servers that sent it. */
const withoutExtension = (key, value) => (key === 'reasoning_content' ? undefined : value);

function* requestsOf(name) {
  const chat = threeTurns(name, FILES);
  yield ['three turns', chat.request(SETTINGS)];
  yield [
    'attachments',
    converse(name)
      .say(
        '',
        ATTACHMENTS.map((file) => ({ type: 'file', ...file })),
      )
      .request(SETTINGS),
  ];
  yield ['not streamed', chat.request({ ...SETTINGS, body: { stream: false } })];
  yield [
    'unseen',
    chat.request({
      ...SETTINGS,
      unseen: { results: chat.parts('tool').slice(-1), messages: chat.messages().slice(-1) },
    }),
  ];
  for (const from of Object.keys(TYPES)) yield [`from ${from}`, threeTurns(from, FILES).request(SETTINGS, name)];

  const folder = new URL(`${name}/`, SHARED);
  for (const file of existsSync(folder) ? readdirSync(folder).filter((file) => /^[^.]+\.sse$/.test(file)) : []) {
    const frames = readFileSync(new URL(file, folder), 'utf8')
      .match(/(?<=^data: )\{.*/gm)
      .map((data) => JSON.parse(data));
    yield [file, converse(name).say('Hi').hear(frames).say('More').request(SETTINGS)];
  }
}

it('sends requests that have the types of the providers’ SDKs', () => {
  const cases = Object.entries(TYPES).flatMap(([name, type]) => [
    ...Array.from(requestsOf(name), ([label, request]) => ({
      label: `${name}: ${label}`,
      // MCP calls are in beta.
      type: label === 'mcp-tool.sse' ? type.replace('Anthropic.', 'Anthropic.Beta.') : type,
      value: request,
    })),
    // These show that the types were found, and that they refuse a stray field.
    { label: `${name}: stray`, type, value: { ...threeTurns(name).request(SETTINGS), stray: 1 } },
  ]);
  const problems = typeErrors(cases, withoutExtension).map(([label, error]) =>
    label.endsWith('stray') ? label : `${label}: ${error}`,
  );
  assert.deepEqual(
    problems,
    Object.keys(TYPES).map((name) => `${name}: stray`),
  );
});
