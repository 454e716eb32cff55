import type { Feature } from '../../toolkit/core.js';

export default {
  services: { pageTools: () => import('./page-tools.js'), toolsMenu: () => import('./tools-menu.js') },
} satisfies Feature;
