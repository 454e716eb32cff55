import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  zoomIn: 'Zoom in',
  zoomOut: 'Zoom out',
};

const zhHans: Translation<typeof en> = {
  zoomIn: '放大',
  zoomOut: '缩小',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    mermaid: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });
