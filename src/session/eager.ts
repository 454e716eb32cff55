import type { Feature } from '../core/registry/registry.js';
import { checkCarried, prepareFiles } from './attachments.js';
import { loadedParts } from './loaded-parts.js';

export default {
  services: { attachments: { checkCarried, prepareFiles }, sessionParts: loadedParts },
} satisfies Feature;
