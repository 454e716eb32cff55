import type { Feature } from '../../core/registry/registry.js';

export default { strings: { 'zh-Hans': () => import('./locales/zh-hans.js') } } satisfies Feature;
