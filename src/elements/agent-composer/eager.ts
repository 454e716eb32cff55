import type { Feature } from '../../core/registry/registry.js';
import fileTray from './file-tray.js';

export default { services: { fileTray } } satisfies Feature;
