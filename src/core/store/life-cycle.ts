// The named states of a run and of the calls in it.
import type { Delay } from '../events.js';
import type { RequestEntry } from './records.js';
import { allowsDecision, type ToolPart } from '../transcript.js';

/**
 * - `idle`: nothing is under way, though an approval may wait.
 * - `submitted`: a request is out, and the agent may not have it yet.
 * - `streaming`: its response is arriving, so the agent has the answers that the request carried.
 * - `in-page`: the response is complete, and the page's tools are running before the next request.
 */
export type RunPhase = 'idle' | 'submitted' | 'streaming' | 'in-page';

type RunStep = 'start' | 'start-in-page' | 'accept' | 'reply-end' | 'continue' | 'end';

const NEXT_PHASE: Record<RunPhase, Partial<Record<RunStep, RunPhase>>> = {
  idle: { start: 'submitted', 'start-in-page': 'in-page' },
  submitted: { accept: 'streaming', end: 'idle' },
  streaming: { 'reply-end': 'in-page', end: 'idle' },
  'in-page': { continue: 'submitted', end: 'idle' },
};

export interface Run {
  phase: Exclude<RunPhase, 'idle'>;
  /** The calls and questions whose answers its latest request carries. */
  answered: Set<RequestEntry>;
  delay?: Delay;
}

/** Takes the run one step on. A step that its phase does not have changes nothing, and gives false. */
export function advance(conversation: { run?: Run }, step: RunStep): boolean {
  const { run } = conversation;
  const phase = NEXT_PHASE[run?.phase ?? 'idle'][step];
  if (phase) conversation.run = phase === 'idle' ? undefined : { answered: new Set(), ...run, phase };
  return Boolean(phase);
}

/**
 * A call's status, with the outcomes that share one told apart.
 * - `mayHaveRun`: it was approved and sent or started, and its outcome is unknown.
 * - `expired`: its approval could no longer be answered.
 * - `needsAnswer`: it waits for the user to give its result.
 * - `answered`: the user gave its result in place of the tool.
 */
export type CallState = ToolPart['status'] | 'mayHaveRun' | 'expired' | 'needsAnswer' | 'answered';

/** What the agent is told of an unknown outcome. */
export const MAY_HAVE_RUN = 'The user approved this call, but its result never came. It may have run.';

export function stateOfCall({ status, approval }: ToolPart): CallState {
  if (status === 'waiting_confirmation' && approval?.answeredByUser) return 'needsAnswer';
  if (status === 'completed' && allowsDecision(approval, 'respond') && !approval?.approved) return 'answered';
  if (status !== 'canceled' || !approval) return status;
  return approval.approved || approval.mayHaveArrived ? 'mayHaveRun' : approval.expired ? 'expired' : status;
}

/** Whether it is approved here and has not yet gone to the server or to the page's tool. */
export function isHeld({ status, approval }: ToolPart): boolean {
  return status === 'pending' && Boolean(approval?.approved && (approval.unsent || approval.local));
}
