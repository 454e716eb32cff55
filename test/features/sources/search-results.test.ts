import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readSearchResults } from '../../../src/features/sources/search-results.js';

const hits = [
  { title: 'Lit: a guide', url: 'https://a.example/x?y=1', summary: 'Small and fast.' },
  { title: '组件', url: 'https://b.example/', summary: '时间：十点' },
];
const numbered = hits.map((hit, index) => ({ number: index + 3, ...hit }));
const renamed = (title, url, summary) =>
  hits.map((hit) => ({ [title]: hit.title, [url]: hit.url, [summary]: hit.summary }));

test('reads the JSON of common search APIs, also inside a string or an MCP result', () => {
  const forms = [
    hits,
    { query: 'q', results: renamed('title', 'url', 'content') },
    { items: renamed('title', 'link', 'snippet') },
    { organic_results: renamed('Title', 'Link', 'Snippet') },
    { web: { results: renamed('title', 'url', 'description') } },
    { data: { webPages: { value: renamed('name', 'url', 'snippet') } } },
    renamed('title', 'href', 'body'),
  ];
  for (const form of forms) {
    const text = JSON.stringify(form);
    for (const output of [
      form,
      `\uFEFF${text}\r\n`,
      JSON.stringify(text),
      `\`\`\`json\n${text}\n\`\`\``,
      { content: [{ type: 'text', text }] },
    ]) {
      assert.deepEqual(readSearchResults(output), hits);
    }
  }
});

test('keeps the number, site and date that the tool printed', () => {
  const result = { number: 7, ...hits[0], site: 'A', date: '2025-01-02' };
  const text = `引用: [7]\n标题: Lit: a guide\nURL: ${result.url}\n摘要: Small and fast.\n网站名称: A\n网站图标: https://a.example/i.png\n发布时间: 2025-01-02`;
  assert.deepEqual(readSearchResults(text), [result]);
  assert.deepEqual(readSearchResults(text.replace(/摘要.*/, '\x1b[32m$&\x1b[0m')), [result]);
  assert.deepEqual(readSearchResults([{ ...hits[0], id: 'x9', position: 7, source: 'A', date: result.date }]), [
    result,
  ]);
});

test('reads labelled lines with any colon, letter case, line end and gap', () => {
  const labels = [
    ['引用', '标题', 'URL', '摘要'],
    ['CITATION', 'title', 'Url', 'SUMMARY'],
  ];
  for (const names of labels)
    for (const colon of [': ', ':', '：', ' ： '])
      for (const end of ['\n', '\r\n', '\r'])
        for (const gap of [end, end + end, `${end}---${end}`]) {
          const blocks = numbered.map((hit) => Object.values(hit).map((value, at) => names[at] + colon + value));
          assert.deepEqual(readSearchResults(`Found 2${end}${blocks.map((b) => b.join(end)).join(gap)}`), numbered);
          assert.deepEqual(readSearchResults(blocks.map((block) => block.slice(1).join(end)).join(gap)), hits);
        }
});

test('reads a number that stands before the first label', () => {
  for (const lead of ['[N] ', 'N. ', '[N]\n', 'Result N:\n']) {
    const blocks = numbered.map(
      ({ number, title, url, summary }) =>
        `${lead.replace('N', number)}**Title:** ${title}\n  - URL: ${url}\n  Summary: ${summary}`,
    );
    assert.deepEqual(readSearchResults(blocks.join('\n')), numbered);
  }
});

test('keeps a summary of several lines, and labels inside it', () => {
  assert.deepEqual(readSearchResults('Title: A\nURL: /a\nSummary: one\nNote: two\nURL: /b\n\nthree'), [
    { title: 'A', url: '/a', summary: 'one\nNote: two\nURL: /b\n\nthree' },
  ]);
});

test('tells a search that found nothing from output that it cannot read', () => {
  for (const output of [[], '{"results":[]}']) assert.deepEqual(readSearchResults(output), []);
  const others = [undefined, null, 3, '', 'Rate limited', [1], [{ name: 'Ann' }], { error: 'down', results: [] }];
  for (const output of others) assert.equal(readSearchResults(output), undefined);
});

test('reads the first thousand results of a huge search, as text or as JSON', () => {
  const hits = Array.from({ length: 1500 }, (_, index) => ({
    title: `Page ${index}`,
    url: `https://example.com/${index}`,
  }));
  const text = hits.map(({ title, url }) => `Title: ${title}\nURL: ${url}`).join('\n\n');
  for (const output of [hits, text]) assert.deepEqual(readSearchResults(output), hits.slice(0, 1000));
});
