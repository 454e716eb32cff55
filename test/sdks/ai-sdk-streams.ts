// Generates valid UI message streams.
import fc from 'fast-check';
import { cut, pieceSizes } from '../support/seeded.js';
import { deltas, interleave, json, jsonObject, maybe, turnOrder } from './generate.js';

const providerMetadata = maybe(fc.nat(9).map((signature) => ({ acme: { signature } })));
const word = fc.constantFrom('One', 'Two');

const text = fc
  .record({ kind: fc.constantFrom('text', 'reasoning'), deltas, first: providerMetadata, last: providerMetadata })
  .map(({ kind, deltas, first, last }) => ({ lane }) => ({
    // Ids start again in each step, as they do with real providers.
    opening: [
      { type: `${kind}-start`, id: `${lane}`, providerMetadata: first },
      ...deltas.map((delta) => ({ type: `${kind}-delta`, id: `${lane}`, delta })),
      { type: `${kind}-end`, id: `${lane}`, providerMetadata: last },
    ],
  }));

function outcomesFor(version) {
  const result = fc.record({ type: fc.constant('tool-output-available'), output: json, providerMetadata });
  const failure = word.map((errorText) => ({ type: 'tool-output-error', errorText }));
  const request = { type: 'tool-approval-request', approvalId: true };
  const decided = (approved) => [
    { ...request, isAutomatic: true },
    { type: 'tool-approval-response', approvalId: true, approved, reason: 'Policy' },
  ];
  return fc.oneof(
    fc.tuple(result),
    fc.tuple(
      result.map((chunk) => ({ ...chunk, preliminary: true })),
      fc.oneof(result, failure),
    ),
    fc.tuple(failure),
    fc.constantFrom([], [{ ...request, signature: 'signed' }], [request, { type: 'tool-output-denied' }]),
    ...(version < 7
      ? []
      : [
          result.map((chunk) => [...decided(true), chunk]),
          fc.constant([...decided(false), { type: 'tool-output-denied' }]),
        ]),
  );
}

const call = (version) =>
  fc
    .record({
      fields: fc.record({
        toolName: fc.constantFrom('search', 'send-mail'),
        dynamic: maybe(fc.constant(true)),
        title: maybe(word),
        providerExecuted: maybe(fc.boolean()),
        providerMetadata,
      }),
      input: jsonObject,
      sizes: maybe(pieceSizes(12)),
      outcome: fc.option(outcomesFor(version), { freq: 6 }),
    })
    .map(({ fields, input, sizes, outcome }) => ({ step, lane }) => {
      const toolCallId = `call-${step}-${lane}`;
      const streamed = sizes
        ? [
            { type: 'tool-input-start', toolCallId, ...fields },
            ...cut(JSON.stringify(input), sizes).map((inputTextDelta) => ({
              type: 'tool-input-delta',
              toolCallId,
              inputTextDelta,
            })),
          ]
        : [];
      const whole = { type: 'tool-input-available', toolCallId, ...fields, input };
      // On this chunk the official reader drops the title, and files the call's metadata under its result alone.
      const invalid = {
        ...whole,
        type: 'tool-input-error',
        errorText: 'Invalid',
        title: undefined,
        providerMetadata: undefined,
      };
      if (!outcome) return { opening: streamed, closing: [invalid] };
      const addressed = (chunk) => ({
        ...chunk,
        toolCallId: chunk.type === 'tool-approval-response' ? undefined : toolCallId,
        approvalId: chunk.approvalId && `approve-${toolCallId}`,
      });
      return { opening: [...streamed, whole], closing: outcome.map(addressed) };
    });

function single(version) {
  const chunk = (type, fields) => fc.record({ type: fc.constant(type), ...fields });
  const url = fc.constantFrom('https://example.com/a', 'data:text/plain;base64,SGk=');
  const mediaType = fc.constant('text/plain');
  const data = { id: maybe(word), data: json, transient: maybe(fc.constant(true)) };
  return fc
    .oneof(
      chunk('source-url', { sourceId: word, url, title: maybe(word), providerMetadata }),
      chunk('source-document', { sourceId: word, mediaType, title: word, filename: maybe(word) }),
      chunk('file', { url, mediaType, providerMetadata }),
      chunk('data-weather', data),
      chunk('data-stock', data),
      chunk('message-metadata', { messageMetadata: jsonObject }),
      ...(version < 7
        ? []
        : [
            chunk('reasoning-file', { url, mediaType }),
            chunk('custom', { kind: fc.constant('acme.note'), providerMetadata }),
          ]),
    )
    .map((only) => () => ({ opening: [only] }));
}

/**
 * Outcomes come after a step's text. Text that goes on after a call has finished is put below that card here,
 * in the order of arrival, where the official reader adds it to the part above.
 */
function chunksOf({ makers, order, isReset }, step) {
  const lanes = makers.map((make, lane) => make({ step, lane }));
  return [
    { type: 'start-step' },
    ...interleave(
      lanes.map(({ opening }) => opening),
      order,
    ),
    ...interleave(
      lanes.map(({ closing = [] }) => closing),
      order,
    ),
    ...(isReset ? [{ type: 'reset-step' }] : []),
    { type: 'finish-step' },
  ];
}

export function uiMessageStream(version) {
  const step = fc.record({
    makers: fc.array(fc.oneof(text, call(version), single(version)), { minLength: 1, maxLength: 5 }),
    order: turnOrder,
    isReset: fc.nat(7).map((roll) => version >= 7 && roll === 7),
  });
  const last = [
    { type: 'text-start', id: '0' },
    { type: 'text-delta', id: '0', delta: 'Done' },
    { type: 'text-end', id: '0' },
  ];
  return fc
    .array(step, { minLength: 1, maxLength: 3 })
    .map((steps) => [{ type: 'start', messageId: 'answer' }, ...steps.flatMap(chunksOf), ...last, { type: 'finish' }]);
}
