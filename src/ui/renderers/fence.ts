/** A fenced code block, as a host's renderer gets it. */
export interface Fence {
  /** The first word after the opening fence, in lower case. */
  language: string;
  code: string;
  /** False while the block is still arriving. */
  complete: boolean;
}
