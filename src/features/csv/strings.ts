import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  csvTooLarge: 'A table may have at most {rows} rows, {columns} columns and {cells} cells.',
  csvQuote: 'A quote on line {line} is not closed properly.',
  rowRange: 'Rows {from}–{to} of {total}',
  previousRows: 'Previous rows',
  nextRows: 'Next rows',
};

const zhHans: Translation<typeof en> = {
  csvTooLarge: '表格最多只能有 {rows} 行、{columns} 列、{cells} 个单元格。',
  csvQuote: '第 {line} 行的引号未正确闭合。',
  rowRange: '第 {from}–{to} 行，共 {total} 行',
  previousRows: '上一页',
  nextRows: '下一页',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    csv: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
