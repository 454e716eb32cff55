import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  callsWaiting: 'Waiting for approval: {count}',
  approveAll: 'Approve all',
  denyAll: 'Deny all',
};

const zhHans: Translation<typeof en> = {
  callsWaiting: '{count} 项等待批准',
  approveAll: '全部批准',
  denyAll: '全部拒绝',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    decideAll: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
