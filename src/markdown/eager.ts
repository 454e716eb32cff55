import type { Feature } from '../core/registry/registry.js';
import richMarkdown from './rich/rich-markdown.js';
import rawHtml from './html/raw-html.js';

export default { services: { richMarkdown, rawHtml } } satisfies Feature;
