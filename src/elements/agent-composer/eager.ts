import type { Feature } from '../../core/registry/registry.js';
import { renderControls } from './controls.js';
import fileTray from './file-tray.js';

export default { services: { fileTray, controls: { renderControls } } } satisfies Feature;
