import { asRecord, asRecords, type Json, type JsonObject, toText } from '../../core/json/json.js';
import { MAY_HAVE_RUN } from '../../core/store/life-cycle.js';
import type { AgentRequest, ToolDeclaration } from '../../core/request.js';
import { allParts, type Marker, type Message, type Part, type ToolPart } from '../../core/transcript.js';

/** All parts as the server sent them: reasoning from a `<think>` block is back in its text. */
export function partsAsSent(message: Message): (Part | Marker)[] {
  const parts: (Part | Marker)[] = [];
  let thought = '';
  const all = allParts(message);
  all.forEach((part, index) => {
    if (part.type === 'reasoning' && part.tagged) {
      thought = `<think>${part.text}</think>`;
      if (all[index + 1]?.type === 'text') return;
      parts.push({ type: 'text', text: thought });
    } else {
      parts.push(thought && part.type === 'text' ? { ...part, text: thought + part.text } : part);
    }
    thought = '';
  });
  return parts;
}

export function textOf(parts: (Part | Marker)[], type: 'text' | 'reasoning' = 'text'): string {
  return parts.map((part) => (part.type === type ? part.text : '')).join('');
}

/** A result whose call was never announced has no name, and no server would accept it back. */
export function isCall(part: Part | Marker): part is ToolPart {
  return part.type === 'tool' && part.name !== '';
}

/** Always valid JSON, since providers parse it. */
export function argumentsOf(call: ToolPart): string {
  return (!call.cause && call.inputText) || JSON.stringify(call.input ?? {});
}

/** What the model is told about a call that has no result. Most providers reject a call that has none. */
export function errorOf({ status, error, approval, cause }: ToolPart): string | undefined {
  if (status === 'completed') return undefined;
  if (status === 'failed') return error || 'The call failed.';
  if (status === 'denied') return `The user denied this call${approval?.reason ? `: ${approval.reason}` : '.'}`;
  if (approval?.approved || approval?.mayHaveArrived) return MAY_HAVE_RUN;
  if (approval?.expired) return 'The request for approval had expired, so the answer to it had no effect.';
  if (approval) return 'The user did not approve this call, so it did not run.';
  if (cause) return cause.message;
  if (status === 'canceled')
    return 'The call was stopped before it gave a result. It may or may not have taken effect.';
  return 'The call got no result.';
}

/** The result of a call for a protocol that has JSON. */
export function outputOf({ inPage, outputText, output = null }: ToolPart): Json {
  return inPage ? (outputText ?? output) : output;
}

/** The outcome of a call for a protocol that only has strings. */
export function resultTextOf(call: ToolPart): string {
  return errorOf(call) ?? call.outputText ?? toText(call.output);
}

/** The same, unless the result was imported as this protocol's own content parts. */
export function resultOf(call: ToolPart, protocol: string): Json | undefined {
  return call.wire?.resultPartsOf === protocol ? call.output : resultTextOf(call);
}

/**
 * A message as the model calls that made it. The results of a step's calls go between it and the next.
 * `protocol` is the key in `wire` of the provider's own calls, whose results stand inside a step.
 */
export function stepsOf(message: Message, protocol = ''): (Part | Marker)[][] {
  const parts = partsAsSent(message);
  const isStart = (part: Part | Marker): boolean => part.type === 'marker' && part.startsStep === true;
  const isMarked = parts.some(isStart);
  const steps: (Part | Marker)[][] = [];
  let calls: ToolPart[] = [];
  for (const part of parts) {
    const follows = ({ id, wire }: ToolPart): boolean =>
      part.type === 'text'
        ? !isMarked || Boolean(wire?.providerExecuted && !wire[protocol])
        : part.type === 'tool' && part.id === id;
    if (!steps.length || isStart(part) || calls.some(follows)) {
      steps.push([]);
      calls = [];
    }
    steps.at(-1)?.push(part);
    if (isCall(part)) calls.push(part);
  }
  return steps;
}

/** The message that holds the latest call with this id. */
export function ownerOf(messages: Message[], { id }: ToolPart): Message | undefined {
  return messages.findLast(({ parts }) => parts.some((part) => part.type === 'tool' && part.id === id));
}

/** For a protocol in which an outcome travels inside the message of its call. */
export function wholeMessagesOf({ messages, unseen }: AgentRequest): Message[] {
  if (!unseen) return messages;
  const answered = messages.flatMap(({ parts }) => parts.filter(isCall)).filter(({ approval }) => approval?.unsent);
  const owners = [...unseen.results, ...answered].map((call) => ownerOf(messages, call)?.id);
  const isNew = (id: string): boolean => unseen.messages.some((message) => message.id === id);
  return [...messages.filter(({ id }) => owners.includes(id) && !isNew(id)), ...unseen.messages];
}

export const NO_PARAMETERS: JsonObject = { type: 'object', properties: {} };

/** The host's tools and then ours. Providers refuse a name that stands twice, and some an empty list. */
export function toolsOf(
  { tools, body }: AgentRequest,
  encode: (tool: ToolDeclaration) => JsonObject,
): Json[] | undefined {
  const hosts = Array.isArray(body.tools) ? body.tools : [];
  const taken = asRecords(hosts).map((tool) => asRecord(tool.function ?? tool).name ?? tool.type);
  const all = [...hosts, ...tools.filter(({ name }) => !taken.includes(name)).map(encode)];
  return all.length ? all : undefined;
}
