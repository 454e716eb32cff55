import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  decline: 'Decline',
  proceed: 'Continue',
  openHost: 'Open {host}',
  openIfTrusted: 'Open this address only if you trust it.',
  proceedWhenDone: 'Continue when you have finished there.',
};

const zhHans: Translation<typeof en> = {
  decline: '拒绝',
  proceed: '继续',
  openHost: '打开 {host}',
  openIfTrusted: '请仅在信任此地址时打开。',
  proceedWhenDone: '在该页面完成操作后再继续。',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    answerForm: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
