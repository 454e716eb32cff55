import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  filesTooLarge: 'The message is too large to send with {names}.',
  filesRefused: 'The agent could not take {names}.',
  quotedFile: '“{name}”',
  removeFiles: 'Remove {count} files',
  removeFilesOne: 'Remove {count} file',
  fileRemoved: '(File removed)',
};

const zhHans: Translation<typeof en> = {
  filesTooLarge: '消息带上{names}后太大，无法发送。',
  filesRefused: '智能体无法接收{names}。',
  quotedFile: '“{name}”',
  removeFiles: '移除 {count} 个文件',
  fileRemoved: '（文件已移除）',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    refusedFiles: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
