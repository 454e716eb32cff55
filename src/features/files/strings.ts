import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  enlargeFile: 'Enlarge {name}',
};

const zhHans: Translation<typeof en> = {
  enlargeFile: '放大 {name}',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    pictures: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
