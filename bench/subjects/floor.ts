import { replay } from '../page/replay.ts';
import type { Mount } from '../types.ts';

export const mount: Mount = (container, workload) => replay(container, workload);
