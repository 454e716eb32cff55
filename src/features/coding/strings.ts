import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  noChanges: 'No changes.',
  lineAdded: 'Added',
  lineRemoved: 'Removed',
  moreLines: 'Show {count} more lines',
  moreLinesOne: 'Show {count} more line',
  exitCode: 'Exit code {code}',
  commandOutput: 'Output',
  copyOutput: 'Copy output',
  noOutput: 'No output.',
  fileTree: 'Files',
  filesChanged: '{count} files changed',
  filesChangedOne: '{count} file changed',
  lineCounts: 'Lines added: {added}, removed: {removed}',
  fileCreated: 'New file',
  fileDeleted: 'File deletion',
  fileWritten: 'Whole file',
};

const zhHans: Translation<typeof en> = {
  noChanges: '没有更改。',
  lineAdded: '新增',
  lineRemoved: '删除',
  moreLines: '再显示 {count} 行',
  exitCode: '退出码 {code}',
  commandOutput: '输出',
  copyOutput: '复制输出',
  noOutput: '没有输出。',
  fileTree: '文件',
  filesChanged: '已更改 {count} 个文件',
  lineCounts: '新增 {added} 行，删除 {removed} 行',
  fileCreated: '新文件',
  fileDeleted: '删除文件',
  fileWritten: '整个文件',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    coding: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
