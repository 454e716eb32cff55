import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { suspectsOf } from '../../../src/features/refused-files/suspects.js';

const file = (name, mediaType, length) => ({ type: 'file', name, mediaType, url: `data:,${name.padEnd(length)}` });
const message = (role, ...parts) => ({ id: role, role, parts });
const MESSAGES = [
  message('user', file('old.png', 'image/png', 5000)),
  message('assistant', { type: 'text', text: 'Seen' }),
  message('user', file('new.png', 'image/png', 100), file('new.pdf', 'application/pdf', 9000)),
  message('assistant'),
];

describe('the files that a failure is about', () => {
  for (const [httpStatus, words, names] of [
    [413, 'No', ['new.pdf']],
    [415, 'No', ['new.png', 'new.pdf']],
    [400, 'messages.2.content.0.image.source.base64: image exceeds 5 MB maximum', ['new.png']],
    [400, 'The PDF specified was not valid.', ['new.pdf']],
    [422, 'Cannot read old.png', ['old.png']],
    [undefined, 'You uploaded an unsupported image.', ['new.png']],
    [400, 'Unknown model. See the documentation, or your profile.', []],
    [400, 'Unknown model revision "v2"', []],
    [400, 'Model is not provisioned in this region', []],
    [400, 'Invalid schema for function read_file', []],
    [400, 'Unknown tool file_search or generate_image', []],
    [400, 'Unknown model gpt-4-vision-preview', []],
    [400, 'image_url is only supported by certain models.', ['new.png']],
    [400, 'Invalid value: input_file', ['new.png', 'new.pdf']],
    [429, 'Too many images per minute', []],
    [500, 'Overloaded', []],
  ])
    it(`are ${names.join(' and ') || 'none'} for ${httpStatus ?? 'an event'}: ${words}`, () => {
      const suspects = suspectsOf({ code: 'http', httpStatus, message: words }, MESSAGES);
      assert.deepEqual(
        suspects.map(({ file }) => file.name),
        names,
      );
    });

  it('are one that was answered only if the server speaks of it or of its kind', () => {
    const messages = [...MESSAGES.slice(0, 2), message('user', { type: 'text', text: 'More' })];
    const countFor = (words) => suspectsOf({ code: 'http', httpStatus: 400, message: words }, messages).length;
    assert.deepEqual(
      ['No such file: prompt.md', 'The PDF is not valid', 'Cannot read old.png', 'This model takes no images'].map(
        countFor,
      ),
      [0, 0, 1, 1],
    );
  });

  it('are earlier ones if the conversation has outgrown the server', () => {
    const messages = [...MESSAGES.slice(0, 2), message('user', { type: 'text', text: 'More' })];
    const [{ file }] = suspectsOf({ code: 'http', httpStatus: 413, message: '' }, messages);
    assert.equal(file.name, 'old.png');
  });
});
