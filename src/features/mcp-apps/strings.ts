import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  app: 'App',
  appFullScreen: 'Full screen',
  appExitFullScreen: 'Exit full screen',
  appNoServer: 'This app’s server is not connected.',
  appFailed: 'This app could not be loaded.',
  appBlocked: 'This app cannot run on this page.',
  appClosed: 'This app has closed.',
  appInResult: 'This result holds an app.',
  appOpen: 'Open app',
  appRefusedHosts: 'This page does not let the app reach {hosts}.',
  appAsksTool: 'Allow the app to use {title}?',
  appAsksMessage: 'Send this message from the app as yours?',
  appAsksLink: 'Open this link from the app?',
  appSend: 'Send message',
  appOpenLink: 'Open link',
  appShares: 'Shared with the assistant',
};

const zhHans: Translation<typeof en> = {
  app: '应用',
  appFullScreen: '全屏',
  appExitFullScreen: '退出全屏',
  appNoServer: '未连接到此应用的服务器。',
  appFailed: '无法加载此应用。',
  appBlocked: '此应用无法在本页面运行。',
  appClosed: '此应用已关闭。',
  appInResult: '此结果中包含一个应用。',
  appOpen: '打开应用',
  appRefusedHosts: '本页面不允许此应用访问 {hosts}。',
  appAsksTool: '允许此应用使用“{title}”吗？',
  appAsksMessage: '以你的名义发送此应用的这条消息吗？',
  appAsksLink: '打开此应用提供的链接吗？',
  appSend: '发送消息',
  appOpenLink: '打开链接',
  appShares: '已与助手共享',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    mcpApps: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
