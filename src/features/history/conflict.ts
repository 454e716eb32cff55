import type { ThreadHead } from '../../toolkit/history.js';

/**
 * What to do after storage refused a write because its revision had changed.
 * - `retry`: write again on top of what is stored.
 * - `yield`: drop this write, and show what the other tab stored.
 * - `fork`: save this tab's version as a copy.
 * - `refuse`: a newer release stored it, so leave it alone.
 */
export type Resolution = 'retry' | 'yield' | 'fork' | 'refuse';

/** What this tab knows about its own version. */
export interface LocalVersion {
  pathId?: string;
  /** `toolRuns` as this tab last stored or loaded it. */
  savedToolRuns: number;
  /** It has changes that would be lost by yielding. */
  hasUnsavedWork: boolean;
  /** The revisions of writes that failed, but may have been stored. */
  uncertainRevisions: ReadonlySet<string>;
}

/** Nothing that another tab stored is overwritten, unless both are reading the same response. */
export function resolveConflict(
  stored: (Pick<ThreadHead, 'revision' | 'pathId' | 'toolRuns'> & { version: number }) | undefined,
  { pathId, savedToolRuns, hasUnsavedWork, uncertainRevisions }: LocalVersion,
): Resolution {
  if (stored && stored.version > 1) return 'refuse';
  if (stored && uncertainRevisions.has(stored.revision)) return 'retry';
  if (!hasUnsavedWork) return 'yield';
  // It was deleted elsewhere.
  if (!stored) return 'retry';
  if (!pathId || stored.pathId !== pathId) return 'fork';
  // On one path, the tab that first starts a tool or gives a decision continues the run.
  return (stored.toolRuns ?? 0) > savedToolRuns ? 'yield' : 'retry';
}
