import type { Feature } from '../../toolkit/core.js';

export default {
  strings: {
    ar: () => import('./ar.js'),
    de: () => import('./de.js'),
    es: () => import('./es.js'),
    fr: () => import('./fr.js'),
    ja: () => import('./ja.js'),
    ko: () => import('./ko.js'),
    'zh-Hant': () => import('./zh-hant.js'),
  },
} satisfies Feature;
