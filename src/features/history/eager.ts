import type { Feature } from '../../toolkit/core.js';
import history from './service.js';

export default { services: { history } } satisfies Feature;
