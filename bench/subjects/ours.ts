import { scriptedAgent } from '../page/agent.ts';
import { mountChat } from '../page/chat.ts';
import type { Mount } from '../types.ts';

export const mount: Mount = (container, workload) => mountChat(container, scriptedAgent(workload));
