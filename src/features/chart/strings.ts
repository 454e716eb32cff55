import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  chartRemote: 'A chart cannot load data from an address.',
  chartTooLarge: 'A chart may generate at most {limit} rows.',
};

const zhHans: Translation<typeof en> = {
  chartRemote: '图表不能从网址加载数据。',
  chartTooLarge: '图表最多生成 {limit} 行数据。',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    chart: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
