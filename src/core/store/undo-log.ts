import type { Json } from '../json/json.js';
import type { ArtifactPart, DataPart } from '../transcript.js';
import type { Entry } from './records.js';

/** The state, artifacts and data as they were before the latest response changed them, for a `reply-reset`. */
export class UndoLog {
  state?: Json;
  readonly parts = new Map<Entry, ArtifactPart | DataPart>();

  /** Entries with a number below `firstKey` are from before the response. */
  constructor(private readonly firstKey = 0) {}

  /** Whether this entry is from before the response, which has not changed it yet. */
  isUntouched(entry: Entry): boolean {
    return +entry.key.slice(1) < this.firstKey && !this.parts.has(entry);
  }

  /** Called before an entry changes. */
  record(entry: Entry): void {
    const { part } = entry;
    if ((part.type === 'artifact' || part.type === 'data') && this.isUntouched(entry)) this.parts.set(entry, part);
  }
}
