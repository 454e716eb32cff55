import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { detectEncoding as detectInPlugin } from '../../../integrations/wordpress/detect-encoding.js';
import { adaptFile, refusalBeforeReading } from '../../../src/core/files/adapt-file.js';
import { DEFAULT_LIMITS } from '../../../src/core/limits.js';
import { SAVED_TEXTS } from '../../support/saved-texts.js';

const RULES = { ...DEFAULT_LIMITS, accept: '' };
const adapt = (name, content, rules = {}) => adaptFile(new File([content], name), { ...RULES, ...rules });
const [GBK] = SAVED_TEXTS;

describe('a text file', () => {
  // Node 20 decodes Windows-1252 as Latin-1, so that one is tested in the browser.
  for (const { encoding, text, bytes } of SAVED_TEXTS.filter(({ encoding }) => encoding !== 'Windows-1252'))
    it(`in ${encoding} becomes UTF-8, with or without a type`, async () => {
      for (const name of ['a.csv', 'NOTES']) assert.equal(await (await adapt(name, bytes)).text(), text);
    });

  it('in UTF-16 with no byte order mark becomes UTF-8', async () => {
    for (const [name, text] of [
      ['a.csv', 'name,city\nBob,Rome\n'],
      ['NOTES', 'name,city\nBob,Rome\n'],
      ['a.csv', 'name,city\nRené,北京\n'],
    ])
      for (const bytes of [Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()])
        assert.equal(await (await adapt(name, bytes)).text(), text);
  });

  it('in UTF-8 stays as it is with a stray zero', async () => {
    const text = `${'line one\n'.repeat(30)}\0more é\n`;
    assert.equal(await (await adapt('a.txt', text)).text(), text);
  });

  it('is read where only its end is outside ASCII', async () => {
    const start = 'id,name\r\n'.repeat(40_000);
    const file = await adapt('a.csv', Buffer.concat([Buffer.from(start), GBK.bytes]));
    assert.equal((await file.text()).slice(start.length), GBK.text);
  });

  it('is refused if it holds no text', async () => {
    const bytes = Uint8Array.from({ length: 500 }, (_, at) => (at % 3 ? at * 7 : 0));
    await assert.rejects(adapt('film.ts', bytes), /“film.ts” could not be read as text/);
  });

  it('is read by the WordPress plugin if its detector is sure, and is not guessed at otherwise', () => {
    const { text, bytes } = SAVED_TEXTS.find(({ encoding }) => encoding === 'UTF-16 BE');
    assert.equal(new TextDecoder(detectInPlugin(bytes)).decode(bytes), text);
    assert.equal(detectInPlugin(GBK.bytes), undefined);
  });
});

describe('a file with no type', () => {
  it('is text only if it holds text', async () => {
    assert.equal((await adapt('main.tf', 'a = "\u001b[1m"\n', { accept: 'text/*' })).type, 'text/plain');
    for (const bytes of [
      [1, 2, 3],
      [0x7f, 0x45, 0x4c, 0x46, 0, 0xc3, 0],
    ]) {
      assert.equal((await adapt('a.out', Uint8Array.from(bytes))).type, '');
      await assert.rejects(adapt('a.out', Uint8Array.from(bytes), { accept: 'text/*' }), /not of a type/);
    }
  });
});

describe('a file that is too large', () => {
  it('is told the limit in a unit that suits it', () => {
    const sizes = { 100: '100 B', 1024: '1 KB', 512_000: '500 KB', 1_572_864: '1.5 MB' };
    const file = new File([new Uint8Array(2 ** 21)], 'a.pdf');
    for (const [limit, size] of Object.entries(sizes))
      assert.equal(
        refusalBeforeReading(file, { ...RULES, attachmentSize: Number(limit) }).message,
        `“a.pdf” is over the size limit of ${size}.`,
      );
  });
});
