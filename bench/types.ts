/** The same order as the columns of the report. */
export const SUBJECTS = [
  'ours',
  'ours-small-deltas',
  'ours-markdown',
  'floor',
  'grouped-floor',
  'streaming-markdown',
  'use-chat',
  'incremark',
  'streamdown',
  'marked',
] as const;
export type SubjectName = (typeof SUBJECTS)[number];

/** `ours` is the whole path, from bytes into `agent-chat`. `ours-markdown` is `agent-markdown` alone. */
export const isOurs = (subject: string): boolean => subject.startsWith('ours');

export interface Step {
  /** How much of the source has arrived after this step. */
  end: number;
  /** How many of the document's visible letters that covers. */
  letters: number;
  /** Whether to look for the newest text after this step. */
  checked: boolean;
}

/** A document, cut into steps. */
export interface Workload {
  name: string;
  source: string;
  /** The letters and digits that a reader sees, in order. */
  letters: string;
  steps: Step[];
  /** Wait for the browser to draw a frame after each step. */
  realFrames: boolean;
  /** Expect colour at the end. */
  highlighted: boolean;
}

export interface Renderer {
  push(chunk: string, textSoFar: string): void;
  end(): void;
  /** The box in which the text scrolls, if the subject has its own. */
  output?(): Element | null | undefined;
  /** It must show the newest text in every step that is checked, and not only in most. */
  isPrompt?: boolean;
}

/** Sets a subject up. This is not timed. */
export type Mount = (container: HTMLElement, workload: Workload) => Renderer | Promise<Renderer>;

/** What the page saw during a run. */
export interface Outcome {
  finished: boolean;
  /** The share of the steps that were done, from 0 to 1. */
  share: number;
  /** The checks that failed. */
  faults: string[];
}

export interface Run extends Outcome {
  cpuMs: number;
  p99Ms: number;
  slowestMs: number;
  /** CPU time of the last tenth of the steps over that of the first. */
  growth: number;
}

/** The medians of one subject's runs on one document. */
export interface Result extends Run {
  document: string;
  subject: SubjectName;
  runs: number;
}

/** Trace marks. The time from `check` to `resume` is not the subject's. */
export type Mark = 'bench:step' | 'bench:check' | 'bench:resume' | 'bench:stop';

declare global {
  interface Window {
    bench: {
      prepare(workload: Workload): Promise<void>;
      /** Lets the subject draw, as after a step. */
      settle?(): Promise<void>;
      run(capMs: number): Promise<Outcome>;
    };
  }
}
