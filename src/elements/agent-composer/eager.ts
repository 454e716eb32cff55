import type { Feature } from '../../core/registry/registry.js';
import { renderControls } from './controls.js';
import { FileTray } from './file-tray.js';

export default { services: { fileTray: { FileTray }, controls: { renderControls } } } satisfies Feature;
