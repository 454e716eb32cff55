import { defineErrors, register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  storage_full: 'This conversation is not being saved: the history store is full.',
  storage_newer: 'The stored history is from a newer release, and was left as it is.',
  storage_damaged: 'A part of the stored history is damaged and cannot be shown.',
  storage_copied: 'This conversation changed in another tab, so yours goes on in a copy.',
};

const zhHans: Translation<typeof en> = {
  storage_full: '此对话未能保存：历史记录存储已满。',
  storage_newer: '已保存的历史记录来自更新的版本，未作任何改动。',
  storage_damaged: '部分已保存的历史记录已损坏，无法显示。',
  storage_copied: '此对话已在另一个标签页中更改，你的内容将在副本中继续。',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    historyErrors: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });

/** What went wrong with a history store. */
export const historyError = defineErrors(en);
