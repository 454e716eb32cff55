import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { readFrames } from '../../src/transports/frames.js';
import { openReply, streamOf } from '../support/backend.js';
import { asJson, awkwardText, cut, pieceSizes, seeded } from '../support/seeded.js';

const bytesOf = (text) => new TextEncoder().encode(text);
const framesOf = (response, maxSize = 1000, signal = new AbortController().signal) =>
  readFrames(response, signal, maxSize);

/** The frames of a body, followed by the code of the error that ended it. */
async function read(chunks, maxSize?) {
  const frames = [];
  try {
    for await (const frame of framesOf(streamOf(chunks), maxSize)) frames.push(frame);
  } catch (thrown) {
    frames.push(thrown.error.code);
  }
  return asJson(frames);
}

async function assertAtAnyCut(body, expected, maxSize?) {
  const bytes = bytesOf(body);
  assert.deepEqual(await read(cut(bytes, [1]), maxSize), expected, 'byte by byte');
  for (let at = 0; at < bytes.length; at++) {
    assert.deepEqual(await read([bytes.slice(0, at), bytes.slice(at)], maxSize), expected, `cut at ${at}`);
  }
}

describe('SSE framing', () => {
  const [a, b] = [{ data: 'a' }, { data: 'b' }];
  for (const [name, body, expected] of [
    ['mixed line ends', 'data: a\r\n\rdata: b\n\r\n', [a, b]],
    ['no other line ends', 'data: \u2028\u2029\u0085\v\f\n\n', [{ data: '\u2028\u2029\u0085\v\f' }]],
    ['a byte-order mark, at the start only', '\uFEFFdata: \uFEFF\n\n', [{ data: '\uFEFF' }]],
    ['one space after the colon at most', 'data:a\n\ndata:  b \n\n', [a, { data: ' b ' }]],
    ['several lines of data', 'data: a\ndata\n: note\ndata: b\n\n', [{ data: 'a\n\nb' }]],
    ['an event name, for one event', 'event: x\ndata: a\n\ndata: b\n\n', [{ ...a, event: 'x' }, b]],
    [
      'other fields',
      'retry: soon\nid: 1\nData: x\ndatas: x\ndata: a\n\nevent: x\n\ndata: b\n\n',
      [{ ...a, id: '1' }, b],
    ],
    [
      'coded lines',
      '0:"a"\r\n\r\nx:1\nd:{}',
      [
        { code: '0', data: '"a"' },
        { code: 'd', data: '{}', kind: 'unterminated' },
      ],
    ],
    ['a field that looks like a coded line', 'data: a\n\n0:"b"\n\n', [a]],
    ['blank lines and comments around events', '\n\n: hi\n\ndata: a\n\n\n\n: bye', [a]],
    ['a last comment that holds U+2028', 'data: a\n\n: x\u2028done', [a]],
    ['a last event with no blank line', 'data: a\n\ndata: b\n', [a, { ...b, kind: 'unterminated' }]],
    ['an end inside a field name', 'data: a\n\nda', [a, { data: '', kind: 'unterminated' }]],
    ['a body that is JSON', ' \n{"a":\n1}', [{ data: '{"a":\n1}', kind: 'whole' }]],
  ]) {
    it(`reads ${name}, cut at any byte`, () => assertAtAnyCut(body, expected));
  }

  it('gives back any data, however it is framed and cut', async () => {
    const event = fc.record({
      data: awkwardText.map((text) => `{${text.replaceAll('\r', '')}}`),
      lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
      before: fc.subarray([': ping', 'id: 7', 'retry: 100']),
    });
    const write = ({ data, lineEnd, before }) =>
      [...before, ...data.split('\n').map((line) => `data: ${line}`), '', ''].join(lineEnd);
    const property = fc.asyncProperty(fc.array(event, { minLength: 1 }), pieceSizes(30), async (events, sizes) => {
      assert.deepEqual(
        await read(cut(bytesOf(events.map(write).join('')), sizes)),
        events.map(({ data, before }) => (before.includes('id: 7') ? { data, id: '7' } : { data })),
      );
    });
    await fc.assert(property, seeded(100));
  });

  it('closes the connection when the reader leaves or the signal aborts', async () => {
    for (const leave of [(frames) => frames.return(), (_, controller) => controller.abort()]) {
      const [live, controller] = [openReply('a'), new AbortController()];
      const frames = framesOf(live.response, 1000, controller.signal);
      assert.equal((await frames.next()).value.data, 'a');
      await leave(frames, controller);
      assert.equal(live.isCanceled, true);
    }
  });
});

describe('the size limit of an event', () => {
  const full = 'x'.repeat(20);

  it('holds for each event and not for their sum', () =>
    assertAtAnyCut(`data: ${full}\n\n`.repeat(3), Array(3).fill({ data: full }), 20));

  it('refuses one character more, on one line or several, and keeps what came first', async () => {
    for (const data of [`${full}x`, `${full.slice(10)}\ndata: ${full.slice(10)}`]) {
      for (const rest of ['\n\ndata: b\n\n', '']) {
        await assertAtAnyCut(`data: a\n\ndata: ${data}${rest}`, [{ data: 'a' }, 'event_too_large'], 20);
      }
    }
  });

  it('holds for a body that is no stream', () => assertAtAnyCut(`{"a":"${full}"}`, ['event_too_large'], 20));

  it('does not wait for the end of a line or an event that never ends', async () => {
    for (const endless of [`data: ${full.repeat(100)}`, 'data: x\n'.repeat(1000), 'data:\n'.repeat(2000)]) {
      const live = openReply();
      live.writeRaw(endless);
      await assert.rejects(framesOf(live.response, 20).next(), /eventSize/);
      assert.equal(live.isCanceled, true);
    }
  });
});
