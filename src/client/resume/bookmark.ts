import type { Answer, Overwritten } from '../../core/events.js';
import type { Usage } from '../../core/transcript.js';

/** How much of a response has arrived. */
export interface Extent {
  /** How its text and the ids of its finished calls begin. */
  opening: string;
  /** The length of its text. */
  characters: number;
  /** The number of its calls that have finished. */
  results: number;
  /** The number of events that are not text. An artifact's delta counts as its length. */
  events: number;
}

/** Where a response began, so that it can be read again after a reload. */
export interface Bookmark extends Overwritten {
  /** How many messages its turn had then, and how many parts and tokens the last of them had. */
  messages: number;
  parts: number;
  usage?: Usage;
  /** Its first frame, as it came. */
  first?: { data: string; id?: string; event?: string; code?: string };
  read?: Extent;
  /** The decisions that were sent while it stayed open. */
  answers?: { id: string; answer: Answer }[];
}
