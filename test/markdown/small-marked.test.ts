import assert from 'node:assert/strict';
import { it } from 'node:test';
import spec from 'commonmark-spec';
import * as whole from 'marked';
import { smallMarked } from '../../scripts/shake-marked.js';

const small = await import(`data:text/javascript,${encodeURIComponent(await smallMarked())}`);

function tokenizerOf({ Lexer }) {
  const lexer = Object.assign(new Lexer({ gfm: true }), { inline: () => [], inlineTokens: () => [] });
  return lexer.tokenizer;
}

it('the marked that is built in reads every CommonMark example as the whole library does', () => {
  const [ours, theirs] = [small, whole].map(tokenizerOf);
  const rules = Object.getOwnPropertyNames(Object.getPrototypeOf(ours)).filter((name) => name !== 'constructor');
  const links = { foo: { href: '/url', title: 'title' } };
  const matched = new Set();
  for (const { markdown } of [...spec.tests, { markdown: 'www.example.com/a_(b). or a@example.com' }]) {
    for (let start = 0; start < markdown.length; start++) {
      for (const rule of rules) {
        const token = theirs[rule](markdown.slice(start), links);
        assert.deepEqual(ours[rule](markdown.slice(start), links), token);
        if (token) matched.add(rule);
      }
    }
  }
  assert.ok(rules.includes('link'));
  assert.deepEqual([...matched].sort(), rules.sort());
});
