import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { z } from 'zod';
import { compilePattern } from '../../../src/core/schema/pattern.js';
import { seeded } from '../../support/seeded.js';

function compare(pattern, texts) {
  const matches = compilePattern(pattern, () => {});
  for (const text of texts) assert.equal(matches(text), new RegExp(pattern, 'u').test(text), `/${pattern}/ on ${text}`);
}

describe('a pattern matches what RegExp matches', () => {
  it('when it is made at random', () => {
    const character = fc.constantFrom(
      ...String.raw`a b . \w \s \d \p{L} \P{Lu} [ab] [^a] [\]a] [] 😀 \u{1F600} \uD83D\uDE00 \x61 \u0062 \. \cJ`.split(
        ' ',
      ),
    );
    const count = fc.constantFrom('', '', '', '*', '+', '?', '*?', '+?', '??', '{2}', '{0}', '{0,2}', '{2,}', '{1,3}?');
    const { pattern } = fc.letrec((tie) => ({
      pattern: fc.array(tie('terms'), { minLength: 1, maxLength: 2 }).map((options) => options.join('|')),
      terms: fc.array(tie('term'), { maxLength: 3 }).map((terms) => terms.join('')),
      term: fc.oneof(
        { maxDepth: 3 },
        { weight: 3, arbitrary: fc.tuple(character, count).map((parts) => parts.join('')) },
        fc.constantFrom('^', '$', '\\b'),
        fc.tuple(fc.constantFrom('(', '(?:'), tie('pattern'), count).map(([open, body, n]) => `${open}${body})${n}`),
        fc.tuple(fc.constantFrom('=', '!', '<=', '<!'), tie('pattern')).map(([sign, body]) => `(?${sign}${body})`),
      ),
    }));
    const texts = fc.array(fc.string({ unit: fc.constantFrom(...'aab1 É.\n😀'), maxLength: 6 }), { minLength: 8 });
    fc.assert(
      fc.property(pattern, texts, (source, given) => {
        compare(`^(?:${source})$`, given);
        // V8 also tries an empty match between the halves of a character.
        compare(
          source,
          given.map((text) => text.replaceAll('😀', '中')),
        );
      }),
      seeded(500),
    );
  });

  it('with lookbehinds, at a cost that grows with the text', () => {
    for (const pattern of [
      '(?<!\\w)TODO(?!\\w)',
      '^(?:(?<!\\.\\.).)*$',
      '(?<=(\\w)😀\\b.?)x',
      '(?<=\\1(o))r',
      '(?<=^w(?=o).+)!',
    ]) {
      for (const text of [
        pattern.includes('.+') ? 'word' : 'word '.repeat(4000) + 'TODO',
        'a..b',
        'a😀x',
        'door!',
        'wo!',
      ]) {
        let steps = 0;
        assert.equal(
          compilePattern(pattern, (count) => (steps += count))(text),
          new RegExp(pattern, 'u').test(text),
          pattern,
        );
        if (!pattern.includes('.+')) assert.ok(steps < 2000 + 50 * text.length, pattern);
      }
    }
  });

  it('with backreferences', () => {
    const texts = ['', 'aa', 'ab', 'aba', 'abab', 'aaab', '"a"', `"a'`, 'abb'];
    const patterns = String.raw`^(.)\1$ ^(?!.*(.)\1{2}).+$ ^(?<q>["']).*\k<q>$ ^(?=(a+))\1b ^(?:(a)|b)*\1$ ^(a(b))\1|\2$`;
    for (const pattern of patterns.split(' ')) compare(pattern, texts);
  });

  it('for the formats of Zod', () => {
    const texts = ['', "o'brien@example.com", 'a..b@example.com', '2024-02-29T10:00:00Z', '2023-02-29T10:00:00Z'];
    texts.push('10.0.0.1', '2001:db8::1', 'P1DT2H', 'QUI=', '😀', '123e4567-e89b-42d3-a456-426614174000');
    const formats = [
      z.email(),
      z.iso.datetime(),
      z.iso.duration(),
      z.ipv4(),
      z.ipv6(),
      z.base64(),
      z.emoji(),
      z.uuid(),
    ];
    for (const format of formats) compare(z.toJSONSchema(format).pattern, texts);
  });
});
