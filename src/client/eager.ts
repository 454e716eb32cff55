import type { Feature } from '../core/registry/registry.js';
import { AgentClient, cancelTask, retryTask } from './api.js';

export default { services: { client: { AgentClient, cancelTask, retryTask } } } satisfies Feature;
