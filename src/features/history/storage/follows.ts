import type { ThreadChange, ThreadHead } from '../../../toolkit/history.js';

/** Whether a change is based on the stored revision, and so may be applied. */
export function follows({ base }: ThreadChange, stored: ThreadHead | undefined): boolean {
  return base === undefined || base === (stored?.revision ?? null);
}
