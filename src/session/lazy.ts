import type { Feature } from '../core/registry/registry.js';

export default { services: { attachments: () => import('./attachments.js') } } satisfies Feature;
