// Frames of A2A 1.0, for one task.
import { reply } from './backend.js';

export const IDS = { taskId: 't1', contextId: 'c1' };

let count = 0;
const partOf = (part) => (typeof part === 'string' ? { text: part } : part);

export const said = (...parts) => ({ messageId: `m${++count}`, role: 'ROLE_AGENT', parts: parts.map(partOf) });
export const statusOf = (state, ...parts) => ({
  state: `TASK_STATE_${state}`,
  message: parts.length ? said(...parts) : undefined,
});

export const task = (fields = {}) => ({
  task: { id: 't1', contextId: 'c1', status: statusOf('SUBMITTED'), ...fields },
});
export const status = (state, ...parts) => ({ statusUpdate: { ...IDS, status: statusOf(state, ...parts) } });
export const artifact = ({ append, lastChunk, ...fields }, ...parts) => ({
  artifactUpdate: { ...IDS, append, lastChunk, artifact: { artifactId: 'a1', ...fields, parts: parts.map(partOf) } },
});

export const rpc = (result) => ({ jsonrpc: '2.0', id: 1, result });
export const streamed = (...results) => reply(...results.map(rpc));
export const whole = (result) => Response.json(rpc(result));
export const refused = (code, message = 'Refused') =>
  Response.json({ jsonrpc: '2.0', id: 1, error: { code, message } });
