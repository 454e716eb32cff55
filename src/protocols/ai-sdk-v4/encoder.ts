import type { JsonObject } from '../../core/json/json.js';
import type { AgentRequest } from '../../core/request.js';
import { textOf } from '../../core/text-of.js';
import type { Marker, Message, Part } from '../../core/transcript.js';
import { base64Of } from '../shared/files.js';
import { outputOf, stepsOf, wholeMessagesOf } from '../shared/model-input.js';
import { errorOf, isCall } from '../shared/writing.js';
import { ANNOTATION } from './decoder.js';

function encodePart(part: Part | Marker, step: number, isAssistant: boolean): JsonObject | undefined {
  switch (part.type) {
    case 'text':
      return part.text ? { type: 'text', text: part.text } : undefined;
    case 'reasoning':
      return {
        type: 'reasoning',
        reasoning: part.text,
        details: [{ type: 'text', text: part.text, signature: part.wire?.v4 }],
      };
    case 'marker':
      if (part.value.v4)
        return { type: 'reasoning', reasoning: '', details: [{ type: 'redacted', data: part.value.v4 }] };
      return part.startsStep ? { type: 'step-start' } : undefined;
    case 'source':
      return part.url
        ? { type: 'source', source: { sourceType: 'url', id: part.id, url: part.url, title: part.title } }
        : undefined;
    case 'file': {
      const data = isAssistant && base64Of(part);
      return data ? { type: 'file', mimeType: part.mediaType, data } : undefined;
    }
  }
  if (!isCall(part)) return undefined;
  // The format has no state for a failure, and the server throws for a call without a result.
  const error = errorOf(part);
  const result = error ? { error } : outputOf(part);
  const toolInvocation = {
    state: 'result',
    step,
    toolCallId: part.id,
    toolName: part.name,
    args: part.input ?? {},
    result,
  };
  return { type: 'tool-invocation', toolInvocation };
}

const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length ? list : undefined);

function encodeMessage(message: Message): JsonObject[] {
  const { role } = message;
  const steps = stepsOf(message);
  let round = 0;
  const parts = steps.flatMap((step): JsonObject[] => {
    // The server makes a message of every step that it counts, so one without calls has no number of its own.
    const number = step.some(isCall) ? round++ : round;
    return step.map((part) => encodePart(part, number, role === 'assistant')).filter((part) => part !== undefined);
  });
  const all = steps.flat();
  const content = textOf(all);
  const attachments = all.flatMap((part) =>
    role === 'user' && part.type === 'file' && part.url
      ? { name: part.name, contentType: part.mediaType, url: part.url }
      : [],
  );
  if (!content && !round && !attachments.length && !parts.some(({ type }) => type === 'file')) return [];
  return [
    {
      role,
      content,
      experimental_attachments: unlessEmpty(attachments),
      annotations: unlessEmpty(
        all.flatMap((part) => (part.type === 'data' && part.name === ANNOTATION ? [part.data] : [])),
      ),
      toolInvocations: unlessEmpty(
        parts.map(({ toolInvocation }) => toolInvocation).filter((call) => call !== undefined),
      ),
      parts,
    },
  ];
}

export function encodeRequest(request: AgentRequest): JsonObject {
  const { threadId, instructions, model, body } = request;
  const system = instructions ? [{ role: 'system', content: instructions }] : [];
  return { model, ...body, id: threadId, messages: [...system, ...wholeMessagesOf(request).flatMap(encodeMessage)] };
}
