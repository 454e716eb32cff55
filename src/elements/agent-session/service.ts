import type { Services } from '../../core/registry/registry.js';
import { SessionBinding } from './session-binding.js';

export default { bind: (element) => new SessionBinding(element) } satisfies Services['session'];
