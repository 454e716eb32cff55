import type { Feature } from '../../core/registry/registry.js';

export default {
  services: { fileTray: () => import('./file-tray.js'), controls: () => import('./controls.js') },
} satisfies Feature;
