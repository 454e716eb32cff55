import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { fileNameFor } from '../../src/core/files/file-names.js';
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
      ['photo.apk', 'image/avif', 'photo.apk.avif'],
      ['song.mp3', 'audio/mpeg', 'song.mp3'],
      ['report.docm', 'application/msword', 'report.docm.doc'],
      ['Paper.pdf', 'application/pdf', 'Paper.pdf'],
      ['main.py', 'text/plain', 'main.py'],
      ['map.geojson', 'application/geo+json', 'map.geojson'],
      ['sales.xlsx', 'application/octet-stream', 'sales.xlsx'],
    ];
    for (const [title, type, name] of names) assert.equal(fileNameFor(title, type), name);
  });

  const WORD = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document';
  const savedAs = (title, type, language) => safeFileName(fileNameFor(title, type, language));

  it('is not made a program by its title or by a made-up type', () => {
    const names = [
      ['photo.exe', 'image/avif', 'photo.exe.avif'],
      ['report.exe', WORD, 'report.exe.docx'],
      ['report.docm', WORD, 'report.docm.docx'],
      ['Photo.EXE. . ', ' Image/AVIF; q=1', 'Photo.EXE.avif'],
      ['photo\u202Egpj.scr', 'image/bmp', 'photo-gpj.scr.bmp'],
      ['setup.msi', 'application/octet-stream', 'setup.msi.bin'],
      ['setup.exe', '', 'setup.exe.txt'],
      ['run.bat', 'text/plain', 'run.bat.txt'],
      ['invoice.pdf   .js', 'text/plain', 'invoice.pdf   .js.txt'],
      ['song.py', 'audio/ogg', 'song.py.ogg'],
      ['photo', 'image/exe', 'photo.bin'],
      ['photo', 'image/js', 'photo.bin'],
    ];
    for (const [title, type, name] of names) assert.equal(savedAs(title, type), name);
  });

  it('never ends as a program does, whatever follows the extension and whatever the type', () => {
    const types = ['', 'text/plain', 'application/json', 'image/heic', 'video/mp4', 'application/zip', 'a/b', WORD];
    for (const extension of ['exe', 'Bat', 'CMD', 'lnk', 'vbs', 'hta', 'jar', 'appref-ms', 'application'])
      for (const tail of ['', '.', ' ', '\n', '\u200E', '\0', '/', '::$DATA'])
        for (const type of types)
          assert.match(savedAs(`a.pdf.${extension}${tail}`, type), /\.(txt|json|heic|mp4|zip|b|docx)$/);
  });

  it('keeps an honest name', () => {
    const names = [
      ['script.py', 'text/x-python'],
      ['script.py', ''],
      ['script.py', 'application/octet-stream'],
      ['app.test.js', 'application/javascript; charset=utf-8'],
      ['deploy.sh', 'application/x-sh'],
      ['deploy.ps1', 'application/x-powershell'],
      ['build.js', 'application/octet-stream', 'javascript'],
      ['报告.docx', WORD],
      ['data.tar.gz', 'application/gzip'],
      ['data.7z', 'application/x-7z-compressed'],
      ['song.mp3', 'audio/mpeg'],
      ['index.htm', 'text/html'],
    ];
    for (const [title, type, language] of names) assert.equal(savedAs(title, type, language), title);
    assert.deepEqual([savedAs('script.py ', 'text/plain'), savedAs('Report', WORD)], ['script.py', 'Report.docx']);
  });

  it('takes its content from a data: URL, and from no other', () => {
    const urls = ['data:text/plain;base64,AP8=', 'data:,a%20b', 'data:,100%', '/file'];
    assert.deepEqual(urls.map(bytesOfDataUrl), [Uint8Array.of(0, 255), 'a b', '100%', undefined]);
  });
});
