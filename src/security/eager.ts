import type { Feature } from '../core/registry/registry.js';
import svgGuard from './svg-guard.js';

export default { services: { svgGuard } } satisfies Feature;
