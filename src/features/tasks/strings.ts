import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  plan: 'Plan',
  cancelTask: 'Cancel task',
  retryTask: 'Retry task',
  retryPrompt: 'Try this again: {title}',
  noTasks: 'Plans and their steps will appear here.',
  finishedAt: 'Finished at {time}',
};

const zhHans: Translation<typeof en> = {
  plan: '计划',
  cancelTask: '取消任务',
  retryTask: '重试任务',
  retryPrompt: '请重试：{title}',
  noTasks: '计划及其步骤将显示在这里。',
  finishedAt: '结束于 {time}',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    tasks: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
