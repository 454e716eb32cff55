import type { Feature } from '../../toolkit/core.js';

/** Files and images in the thread. */
export default {
  partViews: { file: () => import('./file-part-view.js') },
} satisfies Feature;
