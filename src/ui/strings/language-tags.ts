/** Longer than any tag in use. */
const MAX_LENGTH = 64;

/** A tag as people write it (`zh_HK`, `zh-CHT`, `de_DE.UTF-8`), less any end that cannot be read. Otherwise English. */
export function readTag(tag: string): Intl.Locale {
  const subtags =
    `${tag}`
      .replace(/cht\b/i, 'Hant')
      .replace(/zh.(?=cmn|yue)/i, '')
      .slice(0, MAX_LENGTH)
      .match(/[a-z\d]+/gi) ?? [];
  for (; subtags.length; subtags.pop()) {
    try {
      const locale = new Intl.Locale(subtags.join('-'));
      if (locale.language) return locale;
    } catch {
      // A shorter one may do.
    }
  }
  return new Intl.Locale('en');
}

/** What tags for one written language share: `zh-Hant` for both `zh-TW` and `zh-HK`, `de-Latn` for `de`. */
export function writtenLanguage(locale: Intl.Locale): string {
  const { language, script } = locale.maximize();
  return `${/^Han[st]/.test(`${script}`) ? 'zh' : language}-${script}`;
}
