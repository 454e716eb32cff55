import type { Feature } from '../../core/registry/registry.js';

export default { services: { largePreview: () => import('./large/large-preview.js') } } satisfies Feature;
