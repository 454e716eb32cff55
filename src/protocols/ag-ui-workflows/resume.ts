import type { Answer } from '../../core/events.js';
import { asRecord, type Json, type JsonObject } from '../../core/json/json.js';
import { exactInput } from '../../core/json/exact-input.js';
import { peek } from '../../core/registry/loadable.js';
import type { AgentRequest } from '../../core/request.js';
import { type QuestionPart, requestOf, type ToolPart } from '../../core/transcript.js';
import { isReviewed } from '../ag-ui/messages.js';
import frameworks from './frameworks.js';
import { cannotRefuse, onlyClosesReview } from './reviews.js';

function payloadOf(part: ToolPart | QuestionPart | undefined, answer: Answer): Json | undefined {
  if (!('approved' in answer)) return 'answer' in answer ? answer.answer : undefined;
  const { approved, reason } = answer;
  if (part?.type !== 'tool') return { approved, reason };
  const { additionalProperties, unevaluatedProperties, properties } = asRecord(part.approval?.schema);
  const isClosed = (additionalProperties ?? unevaluatedProperties) === false && !asRecord(properties).toolCall;
  const input = exactInput(part);
  return {
    approved,
    editedArgs: part.approval?.edited ? input : undefined,
    reason,
    // The .NET server keeps nothing between runs, and runs the call that it is given here.
    toolCall: isClosed ? undefined : { callId: part.id, name: part.name, arguments: input },
  };
}

/** The fields of a request that answer interrupts. */
export function encodeResume(request: AgentRequest): JsonObject {
  const { answers, answered = [], trigger, body } = request;
  if (answered.some(cannotRefuse)) return { forwardedProps: body };
  /** By interrupt. One that was canceled has no payload. */
  const payloads = new Map<string, Json | undefined>(peek(frameworks)?.encodeReviews(request));
  let isLegacy = false;
  answers.forEach(({ id, answer }, at) => {
    const part = answered[at];
    const { legacy, review, mastra } = (part && requestOf(part)?.wire) ?? {};
    // Mastra would go on with the old run and ignore the new message. It hears of the cancellation in `messages`.
    if (mastra && trigger !== 'answer') return;
    isLegacy ||= Boolean(legacy);
    if (!review || part?.type !== 'tool') payloads.set(id, payloadOf(part, answer));
  });

  const forwardedProps = onlyClosesReview(request) ? { ...body, interruptAfter: '*' } : body;
  // LangGraph's adapter wraps several entries of `resume` in a form that LangChain cannot read.
  if (isLegacy || (payloads.size > 1 && answered.some(isReviewed))) {
    const given = [...payloads].filter(([, payload]) => payload !== undefined);
    if (!given.length) return { forwardedProps };
    // An answer that names no interrupt goes to all of them, a skipped one too.
    const resume = payloads.size > 1 ? Object.fromEntries(given) : given[0]?.[1];
    return { forwardedProps: { ...forwardedProps, command: { ...asRecord(body.command), resume } } };
  }
  const resume = [...payloads].map(([interruptId, payload]) => ({
    interruptId,
    status: payload === undefined ? 'cancelled' : 'resolved',
    // The official schema refuses `null` here.
    payload: payload ?? undefined,
  }));
  return { forwardedProps, resume: resume.length ? resume : undefined };
}
