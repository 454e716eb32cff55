import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  untitled: 'Untitled',
  noThreads: 'Conversations will appear here.',
  searchThreads: 'Search conversations',
  threadMatches: 'Conversations found: {count} of {total}',
  searchIncomplete: 'Some conversations could not be searched.',
  threadActions: 'Options for {name}',
  rename: 'Rename',
  exportJson: 'Export as JSON',
  exportMarkdown: 'Export as Markdown',
  deleteThread: 'Delete',
  threadDeleted: 'Deleted “{name}”.',
  undo: 'Undo',
  threadFailed: '“{name}” could not be read or changed in the history store.',
};

const zhHans: Translation<typeof en> = {
  untitled: '未命名',
  noThreads: '对话将显示在这里。',
  searchThreads: '搜索对话',
  threadMatches: '找到 {count} 个对话，共 {total} 个',
  searchIncomplete: '部分对话无法搜索。',
  threadActions: '{name} 的选项',
  rename: '重命名',
  exportJson: '导出为 JSON',
  exportMarkdown: '导出为 Markdown',
  deleteThread: '删除',
  threadDeleted: '已删除“{name}”。',
  undo: '撤销',
  threadFailed: '无法在历史记录中读取或更改“{name}”。',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    history: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
