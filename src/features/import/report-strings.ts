// These load with the reader. Those of `strings.ts` are there from the start.
import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  importRunning: 'Importing “{name}”…',
  importCancel: 'Cancel',
  importCanceled: 'You canceled the import. Choose the file again to bring in the rest.',
  importDone: 'Imported {count} conversations.',
  importDoneOne: 'Imported {count} conversation.',
  importNone: 'No conversations were imported.',
  importUnsaved: '{count} could not be saved yet, and may be lost if you leave this page.',
  importSkippedKnown: 'Skipped {count} that were already imported.',
  importSkippedKnownOne: 'Skipped {count} that was already imported.',
  importSkippedEmpty: 'Skipped {count} that were empty.',
  importSkippedEmptyOne: 'Skipped {count} that was empty.',
  importSkippedDamaged: 'Skipped {count} that were damaged.',
  importSkippedDamagedOne: 'Skipped {count} that was damaged.',
  importSkippedExpired: 'Skipped {count} older than this site keeps.',
  importMissingFiles: 'Skipped {count} images or files that the export names but does not contain.',
  importMissingFilesOne: 'Skipped {count} image or file that the export names but does not contain.',
  importLeftOut: 'Skipped {count} pieces of content that cannot be shown here.',
  importLeftOutOne: 'Skipped {count} piece of content that cannot be shown here.',
  importNotJson:
    '“{name}” could not be read. Choose a file made by Export as JSON, or conversations.json from ChatGPT or Claude.',
  importNewer: '“{name}” is in a newer format than this page can read.',
  importEmpty: '“{name}” has no messages.',
  importDamaged: 'It is damaged, or is not a conversation.',
  importZip: '“{name}” is a ZIP archive. Unzip it, then choose the file conversations.json inside.',
  importNoConversations: '“{name}” has no conversations. From ChatGPT or Claude, choose conversations.json.',
  importCutOff:
    '“{name}” is cut off or damaged, so only what came before that point was read. Download it again for the rest.',
  importUnreadable: '“{name}” could not be read to its end. Try again.',
};

const zhHans: Translation<typeof en> = {
  importRunning: '正在导入“{name}”…',
  importCancel: '取消',
  importCanceled: '已取消导入。再次选择该文件即可导入其余对话。',
  importDone: '已导入 {count} 个对话。',
  importNone: '未导入任何对话。',
  importUnsaved: '其中 {count} 个尚未保存，离开此页面可能会丢失。',
  importSkippedKnown: '已跳过 {count} 个导入过的对话。',
  importSkippedEmpty: '已跳过 {count} 个空对话。',
  importSkippedDamaged: '已跳过 {count} 个损坏的对话。',
  importSkippedExpired: '已跳过 {count} 个超出本站保留期限的对话。',
  importMissingFiles: '已跳过 {count} 个未包含在导出文件中的图片或文件。',
  importLeftOut: '已跳过 {count} 项无法在此显示的内容。',
  importNotJson: '无法读取“{name}”。请选择导出为 JSON 的文件，或 ChatGPT、Claude 的 conversations.json。',
  importNewer: '“{name}”的格式较新，此页面无法读取。',
  importEmpty: '“{name}”中没有消息。',
  importDamaged: '文件已损坏，或不是对话。',
  importZip: '“{name}”是 ZIP 压缩包。请先解压，再选择其中的 conversations.json。',
  importNoConversations: '“{name}”中没有对话。如需从 ChatGPT 或 Claude 导入，请选择 conversations.json。',
  importCutOff: '“{name}”不完整或已损坏，只读取了此前的部分。请重新下载以导入其余对话。',
  importUnreadable: '未能读完“{name}”。请重试。',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    importReport: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
