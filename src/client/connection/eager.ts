import type { Feature } from '../../core/registry/registry.js';
import * as resume from '../resume/resume.js';
import * as twoWay from './two-way.js';

export default { services: { resume, 'two-way': twoWay } } satisfies Feature;
