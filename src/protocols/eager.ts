import type { Feature } from '../core/registry/registry.js';

export default {} satisfies Feature;
