import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  noResults: 'No results',
  allSources: 'All sources',
  noSources: 'Sources will appear here.',
  searchQuery: 'Query',
};

const zhHans: Translation<typeof en> = {
  noResults: '没有结果',
  allSources: '全部来源',
  noSources: '来源将显示在这里。',
  searchQuery: '搜索词',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    sources: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
