import assert from 'node:assert/strict';
import { it } from 'node:test';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import * as v7 from 'ai';
import { convertToCoreMessages } from 'ai-v4';
import * as v6 from 'ai-v6';
import { ATTACHMENTS, NOTES } from '../protocols/conversations.js';
import { connect } from '../support/client.js';

const [image, pdf, text] = ATTACHMENTS;
const dataOf = ({ url }) => url.split(',')[1];
const inline = `${text.name}:\n${NOTES}`;

/** The request for a message of files alone. */
async function requestIn(protocol) {
  const { client, requests } = connect(protocol);
  await client.send('', { files: ATTACHMENTS });
  return requests[0].body;
}

it('ag-ui: the official schema reads an image and two documents', async () => {
  const [{ content }] = RunAgentInputSchema.parse(await requestIn('ag-ui')).messages;
  assert.deepEqual(
    content.map(({ type, source, metadata }) => [type, source, metadata]),
    ATTACHMENTS.map((file) => [
      file === image ? 'image' : 'document',
      { type: 'data', value: dataOf(file), mimeType: file.mediaType },
      { filename: file.name },
    ]),
  );
});

for (const [version, sdk] of Object.entries({ 6: v6, 7: v7 })) {
  it(`ai-sdk: AI SDK ${version} validates the files and hands them to the model`, async () => {
    const messages = await sdk.validateUIMessages(await requestIn('ai-sdk'));
    const [{ content }] = await sdk.convertToModelMessages(messages);
    assert.deepEqual(
      content.map(({ mediaType, filename, data }) => ({ mediaType, name: filename, url: String(data.url ?? data) })),
      ATTACHMENTS,
    );
  });
}

it('ai-sdk-v4: AI SDK 4 makes an image, a file and text of them', async () => {
  const [{ content }] = convertToCoreMessages((await requestIn('ai-sdk-v4')).messages);
  const base64 = (data) => (typeof data === 'string' ? data.split(',').at(-1) : Buffer.from(data).toString('base64'));
  assert.deepEqual(
    content.map((part) => [part.type, part.text ?? base64(part.image ?? part.data)]),
    [
      ['image', dataOf(image)],
      ['file', dataOf(pdf)],
      ['text', NOTES],
    ],
  );
});

// provider-types.test.ts checks the requests below against the types of the providers' SDKs.
for (const protocol of ['openai-chat', 'agent-runtime']) {
  it(`${protocol}: an image URL, a file and text`, async () => {
    assert.deepEqual((await requestIn(protocol)).messages[0].content, [
      { type: 'image_url', image_url: { url: image.url } },
      { type: 'file', file: { filename: pdf.name, file_data: pdf.url } },
      { type: 'text', text: inline },
    ]);
  });
}

it('openai-responses: an input image, file and text', async () => {
  assert.deepEqual((await requestIn('openai-responses')).input[0].content, [
    { type: 'input_image', image_url: image.url, detail: 'auto' },
    { type: 'input_file', filename: pdf.name, file_data: pdf.url },
    { type: 'input_text', text: inline },
  ]);
});

it('anthropic: an image, a document and text', async () => {
  const source = (file) => ({ type: 'base64', media_type: file.mediaType, data: dataOf(file) });
  assert.deepEqual((await requestIn('anthropic')).messages[0].content, [
    { type: 'image', source: source(image) },
    { type: 'document', source: source(pdf), title: pdf.name },
    { type: 'text', text: inline },
  ]);
});

it('anthropic: only the name of an image that it would refuse', async () => {
  const { client, requests } = connect('anthropic');
  await client.send('', { files: [{ mediaType: 'image/heic', name: 'a.heic', url: 'data:image/heic;base64,AAAA' }] });
  assert.deepEqual(requests[0].body.messages[0].content, [
    { type: 'text', text: 'a.heic (image/heic): could not be attached' },
  ]);
});
