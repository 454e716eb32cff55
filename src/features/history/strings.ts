import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  untitled: 'Untitled',
  noThreads: 'Conversations will appear here.',
  pinnedThreads: 'Pinned',
  previousDays: 'Previous {count} days',
  olderThreads: 'Older',
  threadCopy: 'Copy',
  threadUnsaved: 'Changes not saved',
  searchThreads: 'Search conversations',
  threadMatches: 'Conversations found: {count} of {total}',
  searchIncomplete: 'Some conversations could not be searched.',
  threadActions: 'Options for {name}',
  rename: 'Rename',
  pinThread: 'Pin',
  unpinThread: 'Unpin',
  exportJson: 'Export as JSON',
  exportMarkdown: 'Export as Markdown',
  deleteThread: 'Delete',
  threadDeleted: 'Deleted “{name}”.',
  undo: 'Undo',
  threadNotDeleted: '“{name}” could not be deleted.',
  threadFailed: '“{name}” could not be loaded or saved.',
};

const zhHans: Translation<typeof en> = {
  untitled: '未命名',
  noThreads: '对话将显示在这里。',
  pinnedThreads: '已置顶',
  previousDays: '过去 {count} 天',
  olderThreads: '更早',
  threadCopy: '副本',
  threadUnsaved: '更改未保存',
  searchThreads: '搜索对话',
  threadMatches: '找到 {count} 个对话，共 {total} 个',
  searchIncomplete: '部分对话无法搜索。',
  threadActions: '{name} 的选项',
  rename: '重命名',
  pinThread: '置顶',
  unpinThread: '取消置顶',
  exportJson: '导出为 JSON',
  exportMarkdown: '导出为 Markdown',
  deleteThread: '删除',
  threadDeleted: '已删除“{name}”。',
  undo: '撤销',
  threadNotDeleted: '无法删除“{name}”。',
  threadFailed: '无法加载或保存“{name}”。',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    history: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
