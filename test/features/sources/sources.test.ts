import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { numberSources, withoutDuplicates } from '../../../src/features/sources/sources.js';

const hit = (name, number?) => ({ title: name, url: `https://${name}.test/`, number });
const search = (...output) => ({ type: 'tool', id: 'c', name: 'web_search', status: 'completed', output });
const source = (name) => ({ type: 'source', id: name, ...hit(name) });
const meanings = (...parts) => [...numberSources(parts).cited].map(([number, { title }]) => `${number}${title}`).join();
const count = (...urls) => withoutDuplicates(urls.map((url) => ({ url }))).length;

describe('duplicates', () => {
  it('are addresses that differ only trivially', () => {
    const same = [
      'https://a.test/p?x=1&y=2',
      ' HTTP://WWW.A.test:80/p/?y=2&x=1 ',
      'https://a.test/p?x=1&utm_source=mail&y=2#top',
      'https://a.test/p?x=1&y=2#:~:text=hello',
    ];
    assert.deepEqual([count(...same), count('https://a.test/中', 'https://a.test/%e4%b8%ad')], [1, 1]);
  });

  it('are not other pages, routes or titled sections', () => {
    assert.equal(count('https://a.test/p', 'https://a.test/P', 'https://a.test/p?x', 'https://a.test/p#/b', '/p'), 5);
    const sections = ['a', 'b', 'b'].map((title) => ({ url: `/manual#${title}`, title }));
    assert.equal(withoutDuplicates(sections).length, 2);
  });

  it('fill in what the first one lacks', () => {
    const [one] = withoutDuplicates([
      { url: '/a', title: undefined },
      { url: '/a/', title: 'A' },
    ]);
    assert.deepEqual([one.url, one.title], ['/a', 'A']);
  });
});

describe("a citation's number", () => {
  it('is the one that the tool printed', () => {
    assert.equal(meanings(search(hit('a', 4), hit('b', 3)), source('c')), '4a,3b');
  });

  it('means nothing where two searches printed it for different pages', () => {
    assert.equal(meanings(search(hit('a', 1), hit('b', 2)), search(hit('a', 1), hit('c', 2), hit('d', 3))), '1a,3d');
  });

  it('is the position in a single list, duplicates counted', () => {
    assert.equal(meanings(search(hit('a'), hit('a'), hit('b'))), '1a,2a,3b');
    assert.equal(meanings(source('a'), source('b')), '1a,2b');
  });

  it('is a position among several lists only where every way of counting agrees', () => {
    assert.equal(meanings(search(hit('a'), hit('b')), search(hit('c'), hit('d'))), '3c,4d');
    assert.equal(meanings(search(hit('a'), hit('b')), source('b')), '2b,3b');
  });
});
