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
  importThread: 'Import',
  importNotJson: '“{name}” is not valid JSON. Choose a file made by Export as JSON.',
  importNewer: '“{name}” is in a newer format than this release reads.',
  importEmpty: '“{name}” has no messages.',
  importFailed: '“{name}” could not be imported. {detail}',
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
  importThread: '导入',
  importNotJson: '“{name}”不是有效的 JSON。请选择导出为 JSON 的文件。',
  importNewer: '“{name}”的格式较新，此版本无法读取。',
  importEmpty: '“{name}”中没有消息。',
  importFailed: '无法导入“{name}”。{detail}',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    history: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
