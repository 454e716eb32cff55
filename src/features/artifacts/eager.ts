import type { Feature } from '../../toolkit/core.js';
import artifact from './artifact-card.js';

export default { partViews: { artifact } } satisfies Feature;
