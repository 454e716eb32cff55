import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  commands: 'Commands',
  mentions: 'Mentions',
  choiceCount: 'Suggestions: {count}',
  queue: 'Queued messages',
  queueCount: 'Queued: {count}',
  queueHeld: 'On hold: {count}',
  queueAdd: 'Send after this reply',
  queueEdit: 'Edit',
  queueText: 'Queued text',
  queueSave: 'Save',
  queueCancel: 'Cancel',
  queueSendNow: 'Send now',
  queueRemove: 'Remove from queue',
  queueLostFiles: 'Too large to keep: {name}',
  quote: 'Quote',
  quotes: 'Quotes',
  removeQuote: 'Remove this excerpt',
  pastedText: 'Pasted text',
  pasteAsText: 'Turn back into text',
  dictate: 'Dictate',
  stopDictating: 'Stop dictating',
  microphoneBlocked: 'The microphone could not be used. Check that this site may use it.',
  dictationFailed: 'Speech recognition is not available right now.',
};

const zhHans: Translation<typeof en> = {
  commands: '命令',
  mentions: '提及',
  choiceCount: '{count} 条建议',
  queue: '排队中的消息',
  queueCount: '{count} 条排队中',
  queueHeld: '{count} 条已暂停发送',
  queueAdd: '在本次回复结束后发送',
  queueEdit: '编辑',
  queueText: '排队中的内容',
  queueSave: '保存',
  queueCancel: '取消',
  queueSendNow: '立即发送',
  queueRemove: '移出队列',
  queueLostFiles: '文件过大，未能保留：{name}',
  quote: '引用',
  quotes: '引用的内容',
  removeQuote: '移除这段内容',
  pastedText: '粘贴的文本',
  pasteAsText: '还原为文本',
  dictate: '语音输入',
  stopDictating: '停止语音输入',
  microphoneBlocked: '无法使用麦克风。请确认已允许此网站使用。',
  dictationFailed: '语音识别暂时不可用。',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    composerInput: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
