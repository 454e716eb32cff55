import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  mailTo: 'To',
  mailSubject: 'Subject',
  mailBody: 'Body',
  audio: 'Audio',
  play: 'Play',
  stopPlaying: 'Stop playing',
  playFailed: 'Could not play',
};

const zhHans: Translation<typeof en> = {
  mailTo: '收件人',
  mailSubject: '主题',
  mailBody: '正文',
  audio: '音频',
  play: '播放',
  stopPlaying: '停止播放',
  playFailed: '无法播放',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    toolDetails: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
