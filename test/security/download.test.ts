import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { bytesOfDataUrl, safeFileName } from '../../src/security/download.js';

describe('a download', () => {
  it('has a name with no path, leading dot or hidden character', () => {
    const names = ['../../a.txt', 'C:\\a\\b.txt', '.profile', 'a\u202Etxt.exe', '..', '报告.md'];
    assert.deepEqual(names.map(safeFileName), ['a.txt', 'C-a-b.txt', 'profile', 'a-txt.exe', 'download', '报告.md']);
  });

  it('keeps the extension of a name that is too long', () => {
    assert.equal(safeFileName(`${'a'.repeat(500)}.csv`), `${'a'.repeat(96)}.csv`);
  });

  it('takes its content from a data: URL, and from no other', () => {
    const urls = ['data:text/plain;base64,AP8=', 'data:,a%20b', 'data:,100%', '/file'];
    assert.deepEqual(urls.map(bytesOfDataUrl), [Uint8Array.of(0, 255), 'a b', '100%', undefined]);
  });
});
