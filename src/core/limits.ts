/** Bounds on what an agent may send. Past one, the user is told which, and keeps what came before. */
export interface Limits {
  /** Characters in one event, or in a response that is not streamed. */
  eventSize: number;
  /** Characters in all the events of one response. A short event counts as 128. */
  replySize: number;
  /** Characters to which a patch's copies may take the state and the data parts together. */
  copySize: number;
  /** Levels of nesting in JSON. */
  jsonDepth: number;
  /** Levels of nesting in Markdown. Deeper levels show as text. */
  markdownDepth: number;
  /** Cells in one Markdown table. The rest shows as text. */
  tableCells: number;
  /** Columns in one Markdown table. A wider one shows as text. */
  tableColumns: number;
  /** Unclosed markers in one Markdown block. The rest shows as text. */
  unclosedMarkers: number;
  /** Characters of a tool's input or output shown before `Show all`. */
  toolOutput: number;
  /** Times in one run that page tools are run and the agent is asked again. */
  toolRounds: number;
  /** Bytes in one file that the user attaches. */
  attachmentSize: number;
  /** Pixels on the longer side of an attached picture. A larger one is scaled down. `Infinity` leaves all as they are. */
  imageSize: number;
  /** Milliseconds of silence before the user is told, and before the connection is given up. */
  stallNotice: number;
  stallTimeout: number;
}

/** The limits that hold unless a session sets others. */
export const DEFAULT_LIMITS: Readonly<Limits> = {
  eventSize: 32 * 1024 * 1024,
  replySize: 128 * 1024 * 1024,
  copySize: 8 * 1024 * 1024,
  jsonDepth: 256,
  markdownDepth: 32,
  tableCells: 100_000,
  tableColumns: 500,
  unclosedMarkers: 1_000,
  toolOutput: 10_000,
  toolRounds: 25,
  attachmentSize: 20 * 1024 * 1024,
  imageSize: 2048,
  stallNotice: 20_000,
  stallTimeout: 300_000,
};

export function withDefaults(limits: Partial<Limits> | undefined): Limits {
  const given = Object.entries(limits ?? {}).filter(([, value]) => value != null);
  // A host that allows larger events means their responses to be read.
  const replySize = Math.max(DEFAULT_LIMITS.replySize, 4 * (limits?.eventSize ?? 0));
  return { ...DEFAULT_LIMITS, replySize, ...Object.fromEntries(given) };
}
