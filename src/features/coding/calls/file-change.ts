import type { Run } from '../compare.js';

/** What one call does to one file. */
export interface FileChange {
  path: string;
  movedTo?: string;
  /** `written` replaces whatever the file held, which the call does not say. */
  action?: 'created' | 'deleted' | 'written';
  runs: Run[];
}

export interface LineCounts {
  added: number;
  removed: number;
}

export function countLines(changes: readonly FileChange[]): LineCounts {
  const counts = { added: 0, removed: 0 };
  for (const { runs } of changes)
    for (const { type, lines } of runs) if (type === 'added' || type === 'removed') counts[type] += lines.length;
  return counts;
}
