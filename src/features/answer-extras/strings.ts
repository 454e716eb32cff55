import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  usageTokens: '{count} tokens',
  usageTokensOne: '{count} token',
  usageSplit: 'Input {input}, output {output}',
  comment: 'Comment',
  commentHint: 'Comment (optional)',
  commentSubmit: 'Submit',
  commentEdit: 'Edit your comment: {comment}',
  followUps: 'Suggested messages',
};

const zhHans: Translation<typeof en> = {
  usageTokens: '{count} token',
  usageSplit: '输入 {input}，输出 {output}',
  comment: '意见',
  commentHint: '补充意见（选填）',
  commentSubmit: '提交',
  commentEdit: '修改你的意见：{comment}',
  followUps: '推荐追问',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    answerExtras: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
