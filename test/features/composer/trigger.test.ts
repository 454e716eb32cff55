import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { withoutMentionIds } from '../../../src/core/mentions.js';
import { distinct, idLines, keepIds, mentionsIn } from '../../../src/features/composer/mention-ids.js';
import { triggerAt } from '../../../src/features/composer/completion/trigger.js';

/** `|` is the caret. Without one, it is at the end. */
function opened(text) {
  const caret = text.includes('|') ? text.indexOf('|') : text.length;
  const trigger = triggerAt(text.replace('|', ''), caret);
  return trigger && `${trigger.kind}:${trigger.query}`;
}

describe('what opens the list of commands or mentions', () => {
  it('is a slash at the start, or an at sign at the start of a word', () => {
    const cases = {
      '/': 'commands:',
      '/sum| this': 'commands:sum',
      '／总结': 'commands:总结',
      '、': 'commands:',
      '@': 'mentions:',
      'Ask @ad| now': 'mentions:ad',
      'one\n@ad': 'mentions:ad',
      '(@ad': 'mentions:ad',
      'Read @src/main.ts': 'mentions:src/main.ts',
      '请问@张': 'mentions:张',
      '好，＠张': 'mentions:张',
      '见 a/b。请问@张': 'mentions:张',
    };
    for (const [text, expected] of Object.entries(cases)) assert.equal(opened(text), expected, text);
  });

  it('is never inside an address or a path', () => {
    const texts = `ada@|a.b+c@example|张三@example.com|josé@ex|https://medium.com/@ada|https://example.com/中文@a
      node_modules/@lit|C:\\mail\\@x|git@github.com:a/b|/usr/bin|see /help|and/or|//|@ada |/sum `;
    for (const text of [...texts.split(/\||\n */), '/us|r/bin']) assert.equal(opened(text), undefined, text);
  });
});

describe('the ids of mentions', () => {
  const [ann, annLee, page] = [
    { id: '1', label: 'Ann' },
    { id: '2', label: 'Ann Lee' },
    { id: '3', label: 'app/[id]/page.tsx' },
  ];

  it('are those of the labels that the text still has', () => {
    const all = [ann, annLee, page];
    assert.deepEqual(mentionsIn('@Ann Lee, see @app/[id]/page.tsx', all), [annLee, page]);
    assert.deepEqual(mentionsIn('问@Ann吧', all), [ann]);
    assert.deepEqual(mentionsIn('@Anna and bob@Ann', all), []);
  });

  it('belong to labels that differ', () => {
    assert.equal(distinct({ id: '9', label: 'Ann' }, [ann]).label, 'Ann (2)');
    assert.equal(distinct(ann, [ann]).label, 'Ann');
  });

  it('are left out of what is shown, and follow their labels through an edit', () => {
    const sent = `@Ann, see @app/[id]/page.tsx\n\n${idLines([ann, page])}`;
    assert.equal(withoutMentionIds(sent), '@Ann, see @app/[id]/page.tsx');
    assert.equal(keepIds(withoutMentionIds(sent), sent), sent);
    assert.equal(keepIds(sent, sent), sent);
    assert.equal(keepIds('Only @Ann', sent), 'Only @Ann\n\n[@Ann]: id=1');
  });

  it('leave with a label that is edited out, also where a longer one starts with it', () => {
    for (const [short, long] of [
      ['Ada', 'Adam'],
      ['Ada', 'Ada Lovelace'],
      ['Ann', 'Ann (2)'],
      ['张三', '张三丰'],
    ]) {
      const both = [
        { id: '1', label: short },
        { id: '2', label: long },
      ];
      const sent = `@${short} @${long}\n\n${idLines(both)}`;
      assert.equal(keepIds(`Ask @${long}`, sent), `Ask @${long}\n\n[@${long}]: id=2`);
      assert.equal(keepIds(`Ask @${short}`, sent), `Ask @${short}\n\n[@${short}]: id=1`);
    }
  });
});
