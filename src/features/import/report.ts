/** Why a file, or the rest of it, gave nothing. */
export type FileFault = 'zip' | 'notJson' | 'noConversations' | 'cutOff' | 'unreadable';

/** What an import has done so far. */
export interface ImportReport {
  /** The bytes that were read, and those of all files. */
  read: number;
  size: number;
  /** Conversations that were added, and those of them that storage has not taken. */
  imported: number;
  unsaved: number;
  /** Conversations that were skipped, by the reason. */
  known: number;
  empty: number;
  damaged: number;
  expired: number;
  /** What the added conversations lack. */
  missingFiles: number;
  leftOut: number;
  faults: { name: string; fault: FileFault }[];
}

export const emptyReport = (): ImportReport => ({
  read: 0,
  size: 0,
  imported: 0,
  unsaved: 0,
  known: 0,
  empty: 0,
  damaged: 0,
  expired: 0,
  missingFiles: 0,
  leftOut: 0,
  faults: [],
});
