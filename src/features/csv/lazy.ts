import type { Feature } from '../../toolkit/core.js';

export default { artifactViews: { csv: () => import('./csv-view.js') } } satisfies Feature;
