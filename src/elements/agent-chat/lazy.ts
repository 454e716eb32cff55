import type { Feature } from '../../core/registry/registry.js';

export default { services: { panelLayout: () => import('./panel-layout.js') } } satisfies Feature;
