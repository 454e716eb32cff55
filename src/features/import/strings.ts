import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  importThread: 'Import',
  importFailed: '“{name}” could not be imported. {detail}',
};

const zhHans: Translation<typeof en> = {
  importThread: '导入',
  importFailed: '无法导入“{name}”。{detail}',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    import: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
