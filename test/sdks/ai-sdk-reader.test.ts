import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as v7 from 'ai';
import * as v6 from 'ai-v6';
import fc from 'fast-check';
import { reply, streamOf } from '../support/backend.js';
import { connect } from '../support/client.js';
import { asJson, cut, pieceSizes, seeded } from '../support/seeded.js';
import { uiMessageStream } from './ai-sdk-streams.js';

const STATUS_OF = {
  'input-available': 'pending',
  'approval-requested': 'waiting_confirmation',
  'output-available': 'completed',
  'output-error': 'failed',
  'output-denied': 'denied',
};

async function bytesOf(sdk, chunks) {
  const stream = sdk.simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null });
  return new Uint8Array(await sdk.createUIMessageStreamResponse({ stream }).arrayBuffer());
}

/** The transport checks each chunk against the SDK's schema, so the generator cannot stray from the format. */
async function readOfficially(sdk, bytes) {
  const transport = new sdk.DefaultChatTransport({ fetch: async () => streamOf([bytes]) });
  const stream = await transport.sendMessages({ chatId: 'c', messages: [], trigger: 'submit-message' });
  let message;
  for await (message of sdk.readUIMessageStream({ stream, terminateOnError: true }));
  // Version 6 keeps the input of an invalid call under another name.
  const parts = message.parts.map(({ rawInput, ...part }) => ({ input: rawInput, ...asJson(part) }));
  // The SDK's chat notes a refusal when the user gives it, which its reader alone never sees.
  for (const part of parts) if (part.state === 'output-denied') part.approval.approved = false;
  // The id of reasoning only ties its chunks together, and no server reads it back.
  for (const part of parts) if (part.type === 'reasoning') delete part.id;
  return asJson({ ...message, parts });
}

/** An official part in the transcript's form. */
function toTranscriptPart(part) {
  const { type, text, url, title, mediaType } = part;
  if (type === 'text' || type === 'reasoning') return { type, text };
  if (type.startsWith('source-')) return { type: 'source', id: part.sourceId, url, title };
  if (type.endsWith('file')) return { type: 'file', url, mediaType };
  if (type.startsWith('data-')) return { type: 'data', name: type.slice(5), id: part.id, data: part.data };
  if (!part.toolCallId) return [];
  const { toolCallId: id, toolName: name = type.slice(5), state, input, output, errorText: error, approval } = part;
  return { type: 'tool', id, name, status: STATUS_OF[state], input, output, error, approval: approval?.id };
}

const withoutExtras = ({ wire: _wire, startedAt: _start, finishedAt: _end, ...part }) =>
  part.type === 'tool' ? { ...part, title: undefined, approval: part.approval?.id } : part;

/** Calls that are still open go back closed (BEHAVIOURS 20), so only the rest can equal the official message. */
const isOpen = ({ state }) => state === 'input-available' || state === 'approval-requested';

for (const [version, sdk] of [
  [7, v7],
  [6, v6],
]) {
  describe(`beside the reader of ai ${version}`, () => {
    it('shows the same message for any stream, cut anywhere, and sends the same back', async () => {
      const property = fc.asyncProperty(uiMessageStream(version), pieceSizes(200), async (chunks, sizes) => {
        const bytes = await bytesOf(sdk, chunks);
        const official = await readOfficially(sdk, bytes);
        const chat = connect('ai-sdk', streamOf(cut(bytes, sizes)), reply('[DONE]'));
        const { status } = await chat.client.send('Hello');

        const waits = official.parts.some(({ state }) => state === 'approval-requested');
        assert.equal(status, waits ? 'waiting_confirmation' : 'completed');
        const shown = chat
          .messages()
          .slice(1)
          .map(({ id, parts }) => ({ id, parts: parts.map(withoutExtras) }));
        assert.deepEqual(asJson(shown), asJson([{ id: official.id, parts: official.parts.flatMap(toTranscriptPart) }]));

        await chat.client.send('More');
        const { messages } = chat.requests[1].body;
        await sdk.validateUIMessages({ messages });
        const settled = ({ parts, ...head }) => ({
          ...head,
          parts: parts.filter((_, at) => !isOpen(official.parts[at])),
        });
        assert.deepEqual(settled(messages[1]), settled(official));
      });
      await fc.assert(property, seeded(60));
    });
  });
}
