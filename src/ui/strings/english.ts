import type { Feature } from '../../core/registry/registry.js';
import { en } from './locales/en.js';

export default { strings: { en } } satisfies Feature;
