import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  sendEdit: 'Ask again',
  versionNumber: 'Version {position} of {count}',
  leavesApproved:
    'You approved an action after this question. Going on does not undo it, and the agent may ask to do it again.',
  goOn: 'Continue',
};

const zhHans: Translation<typeof en> = {
  sendEdit: '重新提问',
  versionNumber: '第 {position} 个版本，共 {count} 个',
  leavesApproved: '你在这个问题之后批准过操作。继续不会撤销该操作，智能体可能会再次请求执行。',
  goOn: '继续',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    editing: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
