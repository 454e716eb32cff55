// What text, calls and state do not need: interrupts and their answers, snapshots of messages, steps and subagents.
import { decodeInterrupts } from './interrupts.js';
import { decodeSubagent, RunSteps } from './progress.js';
import { encodeResume } from './resume.js';
import { onlyClosesReview } from './reviews.js';
import { decodeSnapshot } from './snapshots.js';
import { UnstreamedCalls } from './unstreamed-calls.js';

const workflows = {
  decodeInterrupts,
  decodeSnapshot,
  decodeSubagent,
  encodeResume,
  onlyClosesReview,
  RunSteps,
  UnstreamedCalls,
};

export type GetWorkflows = () => typeof workflows;

export default workflows;
