import type { Feature } from '../../core/registry/registry.js';
import session from './service.js';

export default { services: { session } } satisfies Feature;
