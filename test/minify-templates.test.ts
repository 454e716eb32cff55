import assert from 'node:assert/strict';
import { test } from 'node:test';
import { minifyMarkup } from '../scripts/minify-templates.ts';

const minified = (markup) => minifyMarkup(markup.split('§')).join('§');

test('a tag loses its line ends, and the quotes around one word', () => {
  assert.equal(minified('<a\n  class="one"\n  href=§\n  dir="auto"\n>§</a>'), '<a class=one href=§ dir=auto>§</a>');
});

test('other values, text and the line ends between tags stay', () => {
  for (const markup of [
    '<p class="one  two" title="" id="a§" lang="§" data-a=\'b > "c" d\'>e="f"  g</p>\n<p></p>',
    '<path d="M0"/><input value=§ />',
  ])
    assert.equal(minified(markup), markup);
});
