/** Bounds on what an agent may send. Past one, the user is told which, and keeps what came before. */
export interface Limits {
  /** Characters in one event, or in a reply that is not streamed. */
  eventSize: number;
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
  /** Characters of a tool's input or output on show before `Show all`. */
  toolOutput: number;
  /** Times in one run that page tools are run and the agent is asked again. */
  toolRounds: number;
  /** Bytes in one file that the user attaches. */
  attachmentSize: number;
  /** Milliseconds of silence before the user is told, and before the connection is given up. */
  stallNotice: number;
  stallTimeout: number;
}

export const DEFAULT_LIMITS: Readonly<Limits> = {
  eventSize: 32 * 1024 * 1024,
  jsonDepth: 256,
  markdownDepth: 32,
  tableCells: 100_000,
  tableColumns: 500,
  unclosedMarkers: 1_000,
  toolOutput: 10_000,
  toolRounds: 25,
  attachmentSize: 20 * 1024 * 1024,
  stallNotice: 20_000,
  stallTimeout: 300_000,
};

export function withDefaults(limits: Partial<Limits> | undefined): Limits {
  const given = Object.entries(limits ?? {}).filter(([, value]) => value != null);
  return { ...DEFAULT_LIMITS, ...Object.fromEntries(given) };
}
