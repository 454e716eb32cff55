import {
  type AgentEvent,
  asRecord,
  asString,
  isRecord,
  type Json,
  type JsonObject,
  toText,
} from '../../toolkit/core.js';
import { type AgentRequest, decodeReview, encodeReviews } from '../../toolkit/protocols.js';

/** A value is shown whole unless its only field is the question, since the rest may be what is asked about. */
function promptIn(value: Json | undefined): string {
  const fields = Object.values(asRecord(value));
  return (fields.length === 1 && asString(fields[0])) || toText(value, 2);
}

/** A review by LangChain's middleware is an approval for each call. Any other interrupt is a question. */
export function decodeInterrupt({ id, value, response_schema: schema }: JsonObject): AgentEvent[] {
  const review = decodeReview(toText(id), asRecord(value), asRecord(schema));
  const question = { id: toText(id), message: promptIn(value), schema: isRecord(schema) ? schema : undefined };
  return review.length ? review : [{ type: 'question', question }];
}

/** What each interrupt that a request answers is resumed with, by its id. A skipped question gets `null`. */
export function responsesIn(request: AgentRequest): Map<string, Json> {
  const responses = encodeReviews(request);
  request.answers.forEach(({ id, answer }, at) => {
    if (request.answered?.[at]?.type !== 'question') return;
    responses.set(id, 'answer' in answer ? answer.answer : 'approved' in answer ? answer.approved : null);
  });
  return responses;
}
