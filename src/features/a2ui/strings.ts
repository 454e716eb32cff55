import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  a2uiBuilding: 'Building the interface…',
  a2uiUpdated: 'An earlier interface was updated.',
  a2uiFailed: 'The agent could not finish this interface.',
  a2uiTooLarge: 'This interface is too large to show in full.',
  a2uiCycle: 'Part of this interface contains itself, so it cannot be shown in full.',
  a2uiUnknown: '“{name}” cannot be shown here.',
  a2uiInvalid: 'This value is not valid.',
  a2uiFilter: 'Filter options',
  a2uiNoOptions: 'No option matches.',
  a2uiVideo: 'Video',
  a2uiAudio: 'Audio',
  a2uiLoadVideo: 'Load video',
  a2uiLoadAudio: 'Load audio',
};

const zhHans: Translation<typeof en> = {
  a2uiBuilding: '正在生成界面…',
  a2uiUpdated: '先前的界面已更新。',
  a2uiFailed: '智能体未能完成此界面。',
  a2uiTooLarge: '此界面过大，无法完整显示。',
  a2uiCycle: '此界面的一部分包含了自身，无法完整显示。',
  a2uiUnknown: '此处无法显示“{name}”。',
  a2uiInvalid: '此值无效。',
  a2uiFilter: '筛选选项',
  a2uiNoOptions: '没有匹配的选项。',
  a2uiVideo: '视频',
  a2uiAudio: '音频',
  a2uiLoadVideo: '加载视频',
  a2uiLoadAudio: '加载音频',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    a2ui: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
