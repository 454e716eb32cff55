import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  previousMatch: 'Previous match',
  nextMatch: 'Next match',
  closeSearch: 'Close search',
  noMatches: 'No matches',
  earlierNotSearched: 'Earlier messages could not be loaded, so they are not searched.',
};

const zhHans: Translation<typeof en> = {
  previousMatch: '上一个匹配项',
  nextMatch: '下一个匹配项',
  closeSearch: '关闭查找',
  noMatches: '无匹配项',
  earlierNotSearched: '无法加载更早的消息，因此未在其中查找。',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    search: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
