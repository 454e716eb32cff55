import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = { model: 'Model', contextUsed: 'Context used', contextFill: '{used} of {size} tokens' };

const zhHans: Translation<typeof en> = {
  model: '模型',
  contextUsed: '上下文用量',
  contextFill: '已用 {used} 个 token，共 {size} 个',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    models: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
