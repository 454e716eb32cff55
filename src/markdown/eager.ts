import type { Feature } from '../core/registry/registry.js';
import codeTools from './code/code-tools.js';
import rawHtml from './html/raw-html.js';

export default { services: { codeTools, rawHtml } } satisfies Feature;
