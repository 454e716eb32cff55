import type { Agent, AgentEvent, StepUpdate } from '../../src/entries/core.js';
import { pause, pieces } from './pace.js';
import { emailOf, type Report, ticketCounts, ticketQuery } from './report.js';

type Events = AsyncGenerator<AgentEvent>;
type Job = Report & { taskId: string };

const TOOL_MS = 700;

export async function* write(kind: 'text' | 'reasoning', text: string, signal: AbortSignal): Events {
  yield { type: `${kind}-start` };
  for await (const piece of pieces(text, signal)) yield { type: `${kind}-delta`, text: piece };
  yield { type: `${kind}-end` };
}

/** The plan with the steps before `current` done. */
function plan(report: Job, current: number, status = 'running'): AgentEvent {
  const steps = report.steps.map((title, index): StepUpdate => {
    return { title, status: index < current ? 'completed' : index === current ? status : 'pending' };
  });
  return { type: 'task', task: { id: report.taskId, title: report.task, steps } };
}

async function* draft(report: Job, signal: AbortSignal): Events {
  yield* write('reasoning', report.reasoning, signal);
  yield* write('text', report.opening, signal);

  yield plan(report, 0);
  yield { type: 'tool-start', toolCallId: 'query', name: 'query_tickets', title: report.queryTitle };
  for await (const text of pieces(JSON.stringify(ticketQuery), signal)) {
    yield { type: 'tool-input-delta', toolCallId: 'query', text };
  }
  yield { type: 'tool-input', toolCallId: 'query' };
  await pause(TOOL_MS);
  yield { type: 'tool-result', toolCallId: 'query', output: ticketCounts };
  yield* write('text', report.findings, signal);

  yield plan(report, 1);
  yield { type: 'artifact', artifact: { id: 'report', title: report.title, mediaType: 'text/markdown', content: '' } };
  for await (const delta of pieces(report.document, signal)) {
    yield { type: 'artifact', artifact: { id: 'report', delta } };
  }

  yield plan(report, 2, 'waiting_confirmation');
  yield {
    type: 'tool-input',
    toolCallId: 'email',
    name: 'send_email',
    title: report.emailTitle,
    input: emailOf(report),
  };
  // The reply ends here. The user's answer comes in the next request.
  yield { type: 'approval-request', toolCallId: 'email', approval: { id: 'send', impact: report.impact } };
}

async function* finish(report: Job, isApproved: boolean, signal: AbortSignal): Events {
  if (isApproved) {
    yield plan(report, 2);
    await pause(TOOL_MS);
    yield { type: 'tool-result', toolCallId: 'email', output: { delivered: true } };
  }
  yield plan(report, 2, isApproved ? 'completed' : 'canceled');
  yield* write('text', isApproved ? report.sent : report.notSent, signal);
}

/** A backend in the page: it drafts a report, and asks before it emails it. */
export function reportAgent(report: Report): Agent {
  return async function* ({ trigger, messages }, signal) {
    const turn = messages.slice(messages.findLastIndex(({ role }) => role === 'user'));
    const email = turn.flatMap(({ parts }) => parts).findLast((part) => part.type === 'tool' && part.approval);
    const approved = trigger !== 'send' && email?.type === 'tool' ? email.approval?.approved : undefined;
    // With one id for every turn, a new plan would update the first turn's card.
    const job = { ...report, taskId: `report-${turn[0]?.id}` };
    yield* approved === undefined ? draft(job, signal) : finish(job, approved, signal);
  };
}

/** Fails part of the way into each new answer, and works on a retry. */
export function overloadedAgent(report: Report): Agent {
  return async function* (request, signal) {
    if (request.trigger !== 'send') return yield* reportAgent(report)(request, signal);
    yield* write('text', report.opening, signal);
    const error = { code: 'overloaded', message: 'The model is overloaded. Try again in a moment.' };
    yield { type: 'run-end', status: 'failed', error };
  };
}

/** Ends each new answer as the Stop button would, and works on a retry. */
export function stoppedAgent(report: Report): Agent {
  return async function* (request, signal) {
    if (request.trigger !== 'send') return yield* reportAgent(report)(request, signal);
    yield* write('text', report.opening, signal);
    yield { type: 'run-end', status: 'interrupted' };
  };
}
