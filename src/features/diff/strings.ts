import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  noChanges: 'No changes.',
  lineAdded: 'Added',
  lineRemoved: 'Removed',
  moreLines: 'Show {count} more lines',
  moreLinesOne: 'Show {count} more line',
};

const zhHans: Translation<typeof en> = {
  noChanges: '没有更改。',
  lineAdded: '新增',
  lineRemoved: '删除',
  moreLines: '再显示 {count} 行',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    diff: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
