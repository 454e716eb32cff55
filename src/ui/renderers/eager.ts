import type { Feature } from '../../core/registry/registry.js';
import hostView from './host-view.js';

export default { services: { hostView } } satisfies Feature;
