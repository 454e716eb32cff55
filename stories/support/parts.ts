// The report's parts as plain data, for elements that are given their own.
import type { ArtifactPart, Message, Part, Status, TaskPart, ToolPart } from '../../src/entries/core.js';
import { emailOf, type Report, ticketCounts, ticketQuery } from './report.js';

export function queryCall({ queryTitle: title }: Report): ToolPart {
  const result = { output: ticketCounts, startedAt: 0, finishedAt: 1400 };
  return {
    type: 'tool',
    id: 'query',
    name: 'query_tickets',
    title,
    status: 'completed',
    input: ticketQuery,
    ...result,
  };
}

export function emailCall(report: Report): ToolPart {
  return {
    type: 'tool',
    id: 'email',
    name: 'send_email',
    title: report.emailTitle,
    status: 'waiting_confirmation',
    input: emailOf(report),
    approval: { id: 'send', impact: report.impact },
  };
}

export const failedCall: ToolPart = {
  type: 'tool',
  id: 'ratings',
  name: 'fetch_ratings',
  status: 'failed',
  input: { survey: 'after-ticket' },
  error: 'The survey service did not answer within 30 seconds.',
};

/** The plan, with a status for the whole and one for each step. */
export function reportTask(report: Report, status: Status, statuses: Status[] = []): TaskPart {
  const steps = report.steps.map((title, index) => ({ id: `${index}`, title, status: statuses[index] ?? status }));
  return { type: 'task', id: 'report', title: report.task, status, steps };
}

export function reportArtifact({ title, document: content }: Report): ArtifactPart {
  return { type: 'artifact', id: 'report', version: 1, title, mediaType: 'text/markdown', content };
}

export function text(text: string): Part {
  return { type: 'text', text };
}

/** The user's prompt and an answer made of these parts. */
export function exchange({ prompt }: Report, parts: Part[], answer: Partial<Message> = {}): Message[] {
  return [
    { id: 'prompt', role: 'user', status: 'completed', parts: [text(prompt)] },
    { id: 'answer', role: 'assistant', status: 'completed', parts, ...answer },
  ];
}
