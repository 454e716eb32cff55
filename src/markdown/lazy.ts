import type { Feature } from '../core/registry/registry.js';

export default {
  services: {
    codeTools: () => import('./code/code-tools.js'),
    rawHtml: () => import('./html/raw-html.js'),
  },
} satisfies Feature;
