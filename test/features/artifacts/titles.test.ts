import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { downloadNameOf } from '../../../src/elements/artifact-viewer/download-name.js';
import { kindOf } from '../../../src/features/artifacts/artifact-kinds.js';
import { storeAfter } from '../../support/client.js';

function assertShown(fields, expected) {
  const stored = storeAfter({ type: 'artifact', artifact: { id: 'a', content: 'x', ...fields } }).getPart(
    'artifact',
    'a',
  );
  for (const artifact of [stored, { id: 'a', content: 'x', ...fields }]) {
    const kind = kindOf(artifact);
    assert.deepEqual([kind, downloadNameOf({ artifact, kind, title: fields.title })], expected);
  }
}

describe('an artifact’s title', () => {
  it('is no file name if it ends in a site or a library, or mentions a file', () => {
    const titles = `Getting started with Node.js; Audit of example.com; example.org; Why Express.js; 学习Vue.js; 审计example.cn
      Intro to three.js; Migrating to ASP.NET; Socket.IO; Notes on package.json; Guide to setup.py; Release 2.0`;
    for (const title of titles.split(/; |\n +/)) assertShown({ title }, ['markdown', `${title}.md`]);
    assertShown({ title: 'Intro to Node.js', mediaType: 'text/plain' }, ['text', 'Intro to Node.js.txt']);
  });

  it('is still a file name otherwise', () => {
    const kinds = { 'App.js': 'code', 'data cleanup.py': 'code', 'List of users.csv': 'csv', 'My page.html': 'html' };
    for (const [title, kind] of Object.entries({ ...kinds, 'README.md': 'markdown' }))
      assertShown({ title }, [kind, title]);
    assertShown({ title: 'README.md', mediaType: 'text/plain' }, ['code', 'README.md']);
    assertShown({ title: 'list.h', language: 'c' }, ['code', 'list.h']);
  });

  it('gets the extension of its code’s language or type', () => {
    const languages = {
      Python: 'py',
      typescript: 'ts',
      tsx: 'tsx',
      'C++': 'cpp',
      bash: 'sh',
      sql: 'sql',
      bat: 'bat.txt',
    };
    for (const [language, extension] of Object.entries(languages))
      for (const mediaType of [undefined, 'application/octet-stream', 'application/vnd.ant.code'])
        assertShown({ title: 'Scan of example.com', language, mediaType }, [
          'code',
          `Scan of example.com.${extension}`,
        ]);
    const types = {
      'text/x-python': 'py',
      'application/javascript': 'js',
      'application/x-httpd-php': 'php',
      'text/css': 'css',
    };
    for (const [mediaType, extension] of Object.entries({
      ...types,
      'text/x-c++src': 'cpp',
      'text/x-shellscript': 'sh',
    }))
      assertShown({ title: 'Sort', mediaType }, ['code', `Sort.${extension}`]);
  });
});
