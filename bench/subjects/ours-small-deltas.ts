import { scriptedAgent } from '../page/agent.ts';
import { mountChat } from '../page/chat.ts';
import type { Mount } from '../types.ts';

/** About one token of a model. */
const DELTA_LENGTH = 4;

export const mount: Mount = (container, workload) =>
  mountChat(container, scriptedAgent(workload, DELTA_LENGTH), { persist: 'local' });
