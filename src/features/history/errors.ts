import { defineErrors, register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  storage_full: 'This conversation is not being saved: there is no room left. Delete some conversations.',
  storage_newer: 'This conversation was saved by a newer version of this page. Reload to see it.',
  storage_damaged: 'A part of this conversation is damaged and cannot be shown.',
  storage_copied: 'This conversation went on in another tab or on another device, so yours goes on in a copy.',
};

const zhHans: Translation<typeof en> = {
  storage_full: '此对话未能保存：存储空间已满，请删除一些对话。',
  storage_newer: '此对话由更新版本的页面保存，请刷新后查看。',
  storage_damaged: '此对话的部分内容已损坏，无法显示。',
  storage_copied: '此对话已在另一个标签页或设备上继续，你的内容将在副本中继续。',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    historyErrors: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });

/** What went wrong with a history store. */
export const historyError = defineErrors(en);
