import type { Feature } from '../../toolkit/core.js';
import file from './file-part-view.js';

/** Files and images in the thread. */
export default {
  partViews: { file },
} satisfies Feature;
