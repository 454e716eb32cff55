import type { Answer, Overwritten } from '../../core/events.js';

/** How much of a reply has arrived. */
export interface Extent {
  /** How its text and the ids of its finished calls begin. */
  opening: string;
  /** Of its text. */
  characters: number;
  /** The outcomes of its calls. */
  results: number;
  /** All that is no text. */
  events: number;
}

/** Where a reply began, so that it can be read again after a reload. */
export interface Bookmark extends Overwritten {
  /** The messages that its turn had then, and the parts of the last of them. */
  messages: number;
  parts: number;
  /** Its first event, as it came. */
  first?: { data: string; id?: string; event?: string; code?: string };
  read?: Extent;
  /** The answers that were sent while it stayed open. */
  answers?: { id: string; answer: Answer }[];
}
