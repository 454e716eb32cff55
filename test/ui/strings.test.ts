import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { sizeError } from '../../src/core/errors.js';
import { DEFAULT_LIMITS } from '../../src/core/limits.js';
import { load, lookup, register } from '../../src/toolkit/core.js';
import { errorText, formatDuration, formatList } from '../../src/ui/strings/format.js';
import { earlyStrings } from '../../src/ui/strings/early-strings.js';
import { addLanguage } from '../../src/ui/strings/add-language.js';
import { translatorFor, withStrings } from '../../src/ui/strings/strings.js';
import { numberLocale, timeLocale } from '../../src/features/chart/chart-locale.js';
import '../../src/entries/extras/locales.js';
import { en, tablesOf, zhHans } from '../support/string-tables.js';

const EXTRAS = ['ar', 'de', 'es', 'fr', 'ja', 'ko', 'zh-Hant'];
const FORM = /(Zero|One|Two|Few|Many)$/;
const tables = { en, 'zh-Hans': zhHans };
for (const tag of EXTRAS) {
  tables[tag] = await load(lookup('strings', tag));
}
const placeholders = (text) => [...new Set(text.match(/\{\w+\}/g))].sort();

describe('the table', () => {
  it('has each key in the core or in one feature', () => {
    assert.equal(tablesOf('en').flatMap(Object.keys).length, Object.keys(en).length);
  });

  it('of a feature is read by that feature alone, since a page may not have loaded it', () => {
    const files = readdirSync('src', { recursive: true }).filter((file) => /(?<!strings|locales.*)\.ts$/.test(file));
    const sources = files.map((file) => [file, readFileSync(`src/${file}`, 'utf8')]);
    for (const feature of readdirSync('src/features').filter((name) => existsSync(`src/features/${name}/strings.ts`))) {
      const table = readFileSync(`src/features/${feature}/strings.ts`, 'utf8');
      const use = new RegExp(`\\bt\\([^()]*'(${[...new Set(table.match(/(?<=^ {2})\w+(?=:)/gm))].join('|')})'`);
      const isImported = (source) => source.includes(`/${feature}/strings.js'`) || /'\.\.?\/strings\.js'/.test(source);
      const strays = sources.filter(([, source]) => use.test(source) && !isImported(source)).map(([file]) => file);
      assert.deepEqual(strays, [], `These files must import the strings of ${feature}.`);
    }
  });

  it('agrees with the strings that show before it has loaded', () => {
    for (const lang of [...Object.keys(tables), 'zh', 'ZH_tw', 'zh-HK', 'de-AT', 'it', '']) {
      const early = earlyStrings({ closest: () => ({ getAttribute: () => lang }), getRootNode: () => undefined });
      for (const key of ['chat', 'loadFailed', 'retry']) assert.equal(early(key), translatorFor(lang)(key), lang);
    }
  });

  const keys = Object.keys(en).filter((key) => !FORM.test(key));
  for (const [tag, table] of Object.entries(tables)) {
    it(`for ${tag} has every key, with the same placeholders`, () => {
      assert.deepEqual(
        keys.filter((key) => !table[key]?.trim()),
        [],
      );
      const { pluralCategories } = new Intl.PluralRules(tag).resolvedOptions();
      for (const [name, text] of Object.entries(table)) {
        const [key, form] = name.split(FORM);
        assert.ok(keys.includes(key), `${name} is no key`);
        assert.ok(!form || pluralCategories.includes(form.toLowerCase()), `${name} is never used`);
        // Arabic says none, one and two without a figure.
        const spelt = tag === 'ar' && /Zero|One|Two/.test(form) ? '{count}' : '';
        assert.deepEqual(placeholders(text + spelt), placeholders(en[key]), name);
      }
    });
  }
});

describe('the words that a reader gets', () => {
  const CODE_SPEAK = [
    new RegExp(`\\b(${Object.keys(DEFAULT_LIMITS).join('|')})\\b`),
    // Names in camel case or snake case, attributes, and the terms of the wire.
    /\b[a-z]+[A-Z_]\w+|\w=|\b(src|true|false)\b/,
    /\b(CORS|HTTP|protobuf|protocol|schema|Mcp-Session-Id)\b/i,
    // These hold a setting, an id, a piece of the wire, or a size in a unit that may not fit.
    /\{(setting|protocol|known|accept|id|excerpt|megabytes)\}/,
  ];
  for (const [tag, table] of Object.entries(tables)) {
    it(`name no setting or limit in ${tag}`, () => {
      const faults = Object.entries(table).filter(([, text]) => CODE_SPEAK.some((pattern) => pattern.test(text)));
      assert.deepEqual(faults, []);
    });
  }

  it('leave the setting to the error’s message, and its parameters to a host’s string', () => {
    const error = sizeError('event_too_large', 2 ** 21);
    const t = translatorFor('en');
    assert.equal(errorText(t, error), 'The reply is too large.');
    assert.match(error.message, /2 MB \(eventSize\)/);
    assert.equal(errorText(withStrings(t, { event_too_large: 'Over {megabytes} MB' }), error), 'Over 2 MB');
  });
});

describe('a tag', () => {
  const CHOICES = {
    'zh-Hant': ['zh-TW', 'zh_HK', 'zh-Hant-CN', 'ZH-mo', 'zh-CHT', 'yue', 'zh-cmn-Hant', 'zh_TW.Big5'],
    'zh-Hans': ['zh', 'ZH-cn', ' zh-SG ', 'zh-Hans-TW', 'zh-CHS', 'zh-', 'cmn'],
    es: ['es-419', 'ES', 'es_MX'],
    de: ['de-CH', 'de_DE.UTF-8', 'de_DE@euro', 'deu', 'de-DE,de;q=0.9'],
    ar: ['ar-EG', 'ar-u-nu-latn'],
    ja: ['ja-JP'],
    ko: ['ko_KR'],
    fr: ['fr-CA'],
    en: ['', 'en-GB', 'pt-BR', 'zha', 'und', 'x-klingon', '*', '{{lang}}', '中文', '__proto__', 'a-'.repeat(1e5)],
  };
  for (const [table, tags] of Object.entries(CHOICES)) {
    it(`chooses ${table}`, () => {
      for (const tag of tags) {
        const t = translatorFor(tag);
        assert.equal(t('greeting'), tables[table].greeting, tag);
        assert.doesNotThrow(() => [t('sources', { count: 2 }), formatDuration(t, 61_000)], tag);
      }
    });
  }

  it('gives English where its table cannot be loaded', async () => {
    const failed = Promise.reject(new Error('404'));
    register({ strings: { it: () => failed } });
    assert.equal(translatorFor('it')('send'), 'Send');
    await new Promise(setImmediate);
    assert.equal(translatorFor('it-CH')('send'), 'Send');
  });
});

describe('formats', () => {
  it('write numbers in the page’s locale, with or without a table', () => {
    const written = (tag) =>
      withStrings(translatorFor(tag), { stalled: '{seconds}' })('stalled', { seconds: 1234567.5 });
    assert.deepEqual(['en', 'en-IN', 'de', 'pt-BR', 'ar-EG', 'rubbish'].map(written), [
      '1,234,567.5',
      '12,34,567.5',
      '1.234.567,5',
      '1.234.567,5',
      '١٬٢٣٤٬٥٦٧٫٥',
      '1,234,567.5',
    ]);
    assert.match(written('de-CH'), /^1['’]234['’]567\.5$/);
    assert.equal(translatorFor('en')('stalled', { seconds: 0.000954 }), 'The agent sent nothing for 0.000954 seconds.');
  });

  it('write lists and durations', () => {
    const lists = ['en', 'en-GB', 'ja'].map((tag) => formatList(translatorFor(tag), ['a', 'b', 'c']));
    assert.deepEqual(lists, ['a, b, and c', 'a, b and c', 'a、b、c']);
    assert.deepEqual(
      ['en', 'zh'].map((tag) => formatDuration(translatorFor(tag), 90_000)),
      ['1m 30s', '1分钟30秒'],
    );
  });

  it('choose among all six Arabic forms', () => {
    const t = translatorFor('ar-u-nu-latn');
    assert.deepEqual(
      [0, 1, 2, 3, 11, 100].map((count) => t('sources', { count })),
      ['لا توجد مصادر', 'مصدر واحد', 'مصدران', '3 مصادر', '11 مصدرًا', '100 مصدر'],
    );
  });

  it('choose a plural by the language of the words', () => {
    const sources = (tag, count) => translatorFor(tag)('sources', { count });
    assert.deepEqual(
      [sources('ru', 21), sources('pt', 0), sources('fr', 0), sources('en', 1)],
      ['21 sources', '0 sources', '0 source', '1 source'],
    );
    assert.equal(withStrings(translatorFor('en'), { sources: 'Links: {count}' })('sources', { count: 1 }), 'Links: 1');
  });

  it('reach charts', () => {
    const { decimal, thousands, grouping } = numberLocale('de');
    assert.deepEqual(
      [decimal, thousands, grouping, numberLocale('en-IN').grouping],
      [',', '.', [3, 3, 3], [3, 2, 2, 2]],
    );
    const { date, days, months } = timeLocale('de');
    assert.deepEqual([date, days[0], months[2]], ['%-d.%-m.%Y', 'Sonntag', 'März']);
  });
});

describe('addLanguage', () => {
  it('amends a language, or one region of it, and keeps the rest', () => {
    addLanguage('de', { send: 'Los' });
    addLanguage('DE_ch', { close: 'Schliessen' });
    addLanguage('de', { stop: 'Halt' });
    addLanguage('zh-CN', { send: '走' });
    const words = (tag) => ['send', 'stop', 'close'].map((key) => translatorFor(tag)(key));
    assert.deepEqual(['de-AT', 'de-CH'].map(words), [
      ['Los', 'Halt', 'Schließen'],
      ['Los', 'Halt', 'Schliessen'],
    ]);
    assert.deepEqual(
      ['zh', 'zh-Hant-CN'].map((tag) => words(tag)[0]),
      ['走', '傳送'],
    );
  });

  it('refuses what is no tag, and changes nothing', () => {
    assert.throws(() => addLanguage('no such!', { send: 'x' }), RangeError);
    assert.equal(translatorFor('en')('send'), 'Send');
  });
});
