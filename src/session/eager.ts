import type { Feature } from '../core/registry/registry.js';
import { checkCarried, prepareFiles } from './attachments.js';

export default { services: { attachments: { checkCarried, prepareFiles } } } satisfies Feature;
