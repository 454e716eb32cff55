// Generates valid AG-UI runs.
import fc from 'fast-check';
import { cut, pieceSizes } from '../support/seeded.js';
import { deltas, interleave, json, jsonObject, maybe, turnOrder } from './generate.js';

// Each maker takes an id and the server's view of the conversation, adds to that, and gives events.
const message = fc
  .record({ isReasoning: fc.boolean(), inChunks: fc.boolean(), deltas, encryptedValue: maybe(fc.constant('sealed')) })
  .map(({ isReasoning, inChunks, deltas, encryptedValue }) => (messageId, server) => {
    const [family, role] = isReasoning ? ['REASONING_MESSAGE', 'reasoning'] : ['TEXT_MESSAGE', 'assistant'];
    const sealed = isReasoning && encryptedValue ? { encryptedValue } : undefined;
    server.messages.push({ id: messageId, role, content: deltas.join(''), ...sealed });
    const closing = sealed
      ? [{ type: 'REASONING_ENCRYPTED_VALUE', subtype: 'message', entityId: messageId, ...sealed }]
      : [];
    if (inChunks) {
      const chunks = deltas.map((delta, at) => ({
        type: `${family}_CHUNK`,
        messageId: at ? undefined : messageId,
        delta,
      }));
      return { opening: [chunks], closing };
    }
    const content = deltas.map((delta) => ({ type: `${family}_CONTENT`, messageId, delta }));
    return {
      opening: [{ type: `${family}_START`, messageId, role }, ...content, { type: `${family}_END`, messageId }],
      closing,
    };
  });

const call = fc
  .record({
    name: fc.constantFrom('search', 'send_mail'),
    input: jsonObject,
    indent: fc.nat(1),
    sizes: pieceSizes(12),
    inChunks: fc.boolean(),
    sharesParent: fc.boolean(),
    content: fc.option(
      fc.oneof(
        json.map((value) => JSON.stringify(value, null, 1)),
        deltas.map((texts) => texts.join('')),
      ),
    ),
  })
  .map(({ name, input, indent, sizes, inChunks, sharesParent, content }) => (id, server) => {
    const [toolCallId, text] = [`call-${id}`, JSON.stringify(input, null, indent)];
    let parent = sharesParent && server.messages.findLast(({ role }) => role === 'assistant');
    if (!parent) server.messages.push((parent = { id, role: 'assistant' }));
    parent.toolCalls = [
      ...(parent.toolCalls ?? []),
      { id: toolCallId, type: 'function', function: { name, arguments: text } },
    ];
    const result = { role: 'tool', toolCallId, content };
    if (content !== null) server.messages.push({ id: `result-${id}`, ...result });

    const head = { toolCallId, toolCallName: name, parentMessageId: parent.id };
    const pieces = cut(text, sizes);
    const opening = inChunks
      ? [pieces.map((delta, at) => ({ type: 'TOOL_CALL_CHUNK', ...(!at && head), delta }))]
      : [
          { type: 'TOOL_CALL_START', ...head },
          ...pieces.map((delta) => ({ type: 'TOOL_CALL_ARGS', toolCallId, delta })),
          { type: 'TOOL_CALL_END', toolCallId },
        ];
    return {
      opening,
      closing: content === null ? [] : [{ type: 'TOOL_CALL_RESULT', messageId: `result-${id}`, ...result }],
    };
  });

/** Operations that fit `{ list: [...] }` in any order, since none leaves the list empty. */
const patch = fc
  .array(
    json.chain((value) =>
      fc.constantFrom(
        [{ op: 'add', path: '/list/-', value }],
        [
          { op: 'add', path: '/a~1b~0', value },
          { op: 'test', path: '/a~1b~0', value },
        ],
        [{ op: 'replace', path: '/list/0', value }],
        [{ op: 'copy', from: '/list', path: '/copy' }],
        [
          { op: 'add', path: '/list/1', value },
          { op: 'remove', path: '/list/0' },
        ],
        [
          { op: 'add', path: '/list/-', value },
          { op: 'move', from: '/list/0', path: '/moved' },
        ],
      ),
    ),
    { minLength: 1, maxLength: 3 },
  )
  .map((groups) => groups.flat());
const document = json.map((value) => ({ list: [value] }));

const state = fc
  .oneof(
    document.map((snapshot) => ({ type: 'STATE_SNAPSHOT', snapshot })),
    patch.map((delta) => ({ type: 'STATE_DELTA', delta })),
  )
  .map((event) => () => ({ opening: [event] }));

const activity = fc
  .tuple(
    document,
    fc.array(fc.oneof(fc.record({ patch }), fc.record({ content: document, replace: maybe(fc.boolean()) })), {
      maxLength: 2,
    }),
  )
  .map(([content, changes]) => (messageId, server) => {
    server.messages.push({ id: messageId, role: 'activity', activityType: 'plan', content });
    const event = (fields) => ({
      type: fields.patch ? 'ACTIVITY_DELTA' : 'ACTIVITY_SNAPSHOT',
      messageId,
      activityType: 'plan',
      ...fields,
    });
    return { opening: [{ content }, ...changes].map(event) };
  });

// A snapshot never omits a result: the official client would erase it, and BEHAVIOURS 16 keeps it.
const snapshot = fc
  .record({ omitted: fc.subarray(['reasoning', 'activity']), change: fc.constantFrom('none', 'edit', 'add', 'drop') })
  .map(({ omitted, change }) => (id, server) => {
    const last = server.messages.findLast(({ role }) => role === 'assistant');
    if (change === 'edit' && last) last.content = 'Edited';
    if (change === 'add') server.messages.push({ id, role: 'assistant', content: 'Added' });
    if (change === 'drop') server.messages = server.messages.filter((message) => message !== last || last.toolCalls);
    return [
      {
        type: 'MESSAGES_SNAPSHOT',
        messages: structuredClone(server.messages.filter(({ role }) => !omitted.includes(role))),
      },
    ];
  });

const round = fc.record({
  makers: fc.array(fc.oneof(message, message, call, call, state, activity), { minLength: 1, maxLength: 4 }),
  order: turnOrder,
  makeSnapshot: maybe(snapshot),
});

/** The events of one reply. Its snapshots lack the user's message, whose id is not known yet. */
export const agUiRun = fc.array(round, { minLength: 1, maxLength: 3 }).map((rounds) => {
  const server = { messages: [] };
  const events = rounds.flatMap(({ makers, order, makeSnapshot }, at) => {
    const lanes = makers.map((make, lane) => make(`m${at}-${lane}`, server));
    // Messages begin in the server's order. The chunks of one item stay together, as the format demands.
    const starts = lanes.map(({ opening }) => opening[0]);
    const rest = interleave(
      lanes.map(({ opening }) => opening.slice(1)),
      order,
    );
    // Text that goes on after a result is put below that card here, which an official message cannot express.
    const results = interleave(
      lanes.map(({ closing = [] }) => closing),
      order,
    );
    return [...starts, ...rest, ...results, ...(makeSnapshot?.(`m${at}-added`, server) ?? [])].flat();
  });
  const run = { threadId: 't', runId: 'r' };
  return [
    { type: 'RUN_STARTED', ...run },
    { type: 'STATE_SNAPSHOT', snapshot: { list: [0] } },
    ...events,
    { type: 'RUN_FINISHED', ...run },
  ];
});
