// What text, calls and state do not need: interrupts and their answers, snapshots of messages, steps and subagents.
import { decodeInterrupts } from './interrupts.js';
import { encodeResume } from './resume.js';
import { onlyClosesReview } from './reviews.js';
import { UnstreamedCalls } from './unstreamed-calls.js';
import { Workflow } from './workflow.js';

const workflows = {
  decodeInterrupts,
  encodeResume,
  onlyClosesReview,
  UnstreamedCalls,
  Workflow,
};

export type GetWorkflows = () => typeof workflows;

export default workflows;
