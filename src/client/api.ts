// The service `client`: what a session loads when it first has to run an agent.
export { AgentClient } from './client.js';
export { cancelTask, retryTask } from './run/task-actions.js';
