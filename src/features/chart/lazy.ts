import type { Feature } from '../../toolkit/core.js';

export default { artifactViews: { chart: () => import('./chart-view.js') } } satisfies Feature;
