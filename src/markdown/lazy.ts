import type { Feature } from '../core/registry/registry.js';

export default {
  services: {
    richMarkdown: () => import('./rich/rich-markdown.js'),
    rawHtml: () => import('./html/raw-html.js'),
  },
} satisfies Feature;
