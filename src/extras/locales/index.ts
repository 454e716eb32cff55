// The entry `agent-ui-elements/extras/locales`. Importing it offers these languages; each loads on first need.
import { useLanguages } from '../../design/strings.js';

useLanguages({
  ar: () => import('./ar.js'),
  de: () => import('./de.js'),
  es: () => import('./es.js'),
  fr: () => import('./fr.js'),
  ja: () => import('./ja.js'),
  ko: () => import('./ko.js'),
  'zh-Hant': () => import('./zh-hant.js'),
});
