import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { fileNameFor } from '../../src/core/media-types.js';
import { bytesOfDataUrl, safeFileName } from '../../src/security/download.js';

describe('a download', () => {
  it('has a name with no path, leading dot or hidden character', () => {
    const names = ['../../a.txt', 'C:\\a\\b.txt', '.profile', 'a\u202Etxt.exe', '..', '报告.md'];
    assert.deepEqual(names.map(safeFileName), ['a.txt', 'C-a-b.txt', 'profile', 'a-txt.exe', 'download', '报告.md']);
  });

  it('keeps the extension of a name that is too long', () => {
    assert.equal(safeFileName(`${'a'.repeat(500)}.csv`), `${'a'.repeat(96)}.csv`);
  });

  it('has a name that fits a file system in any script, and is quick to make', () => {
    assert.equal(safeFileName(`${'报'.repeat(500)}.csv`), `${'报'.repeat(82)}.csv`);
    assert.equal(safeFileName(`a${' '.repeat(1_000_000)}.b`), 'b');
  });

  it('gets the extension of its type, unless it is text that a title may know better', () => {
    const names = [
      ['Intro to Node.js', 'text/markdown', 'Intro to Node.js.md'],
      ['example.com', 'text/csv', 'example.com.csv'],
      ['invoice.exe', 'application/pdf', 'invoice.exe.pdf'],
      ['Photo.JPEG', 'image/jpeg', 'Photo.JPEG'],
      ['Paper.pdf', 'application/pdf', 'Paper.pdf'],
      ['main.py', 'text/plain', 'main.py'],
      ['map.geojson', 'application/geo+json', 'map.geojson'],
      ['sales.xlsx', 'application/octet-stream', 'sales.xlsx'],
    ];
    for (const [title, type, name] of names) assert.equal(fileNameFor(title, type), name);
  });

  it('takes its content from a data: URL, and from no other', () => {
    const urls = ['data:text/plain;base64,AP8=', 'data:,a%20b', 'data:,100%', '/file'];
    assert.deepEqual(urls.map(bytesOfDataUrl), [Uint8Array.of(0, 255), 'a b', '100%', undefined]);
  });
});
