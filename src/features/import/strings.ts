import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  importThread: 'Import',
  importNotJson:
    '“{name}” could not be read. Choose a file made by Export as JSON, or conversations.json from ChatGPT or Claude.',
  importNewer: '“{name}” is in a newer format than this page can read.',
  importEmpty: '“{name}” has no messages.',
  importFailed: '“{name}” could not be imported. {detail}',
  importDamaged: 'It is damaged, or is not a conversation.',
};

const zhHans: Translation<typeof en> = {
  importThread: '导入',
  importNotJson: '无法读取“{name}”。请选择导出为 JSON 的文件，或 ChatGPT、Claude 的 conversations.json。',
  importNewer: '“{name}”的格式较新，此页面无法读取。',
  importEmpty: '“{name}”中没有消息。',
  importFailed: '无法导入“{name}”。{detail}',
  importDamaged: '文件已损坏，或不是对话。',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    import: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
