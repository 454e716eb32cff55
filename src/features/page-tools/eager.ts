import type { Feature } from '../../toolkit/core.js';
import pageTools from './page-tools.js';

export default { services: { pageTools } } satisfies Feature;
