// What a tool may write while it works. Each reaches the endpoints as a chunk of the type `data-TYPE`.
import type { UIMessageChunk } from 'ai';

/** A call's output so far. */
export interface Progress {
  type: 'progress';
  toolCallId: string;
  output: unknown;
}

/** One chunk of a subagent's run, and the call that started it. */
export interface Subagent {
  type: 'subagent';
  toolCallId: string;
  chunk: UIMessageChunk;
}

/** A form, as A2UI messages. */
export interface Surface {
  type: 'surface';
  operations: object[];
  /** What to say on a protocol that cannot carry it. */
  fallback: string;
}
