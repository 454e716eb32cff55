// For encoding the protocols that carry a model's own input.
import { asRecord, asRecords, type Json, type JsonObject, toText } from '../../core/json/json.js';
import type { AgentRequest, ToolDeclaration } from '../../core/request.js';
import type { Marker, Message, Part, ToolPart } from '../../core/transcript.js';
import { isCall, ownerOf, partsAsSent, resultTextOf } from './writing.js';

/** The result of a call, for a protocol that has JSON. */
export function outputOf({ inPage, outputText, output = null }: ToolPart): Json {
  return inPage ? (outputText ?? output) : output;
}

/** The same, unless the result was imported as this protocol's own content parts. */
export function resultOf(call: ToolPart, protocol: string): Json | undefined {
  return call.wire?.resultPartsOf === protocol ? call.output : resultTextOf(call);
}

/**
 * A message as the model calls that made it. The results of a step's calls go between it and the next.
 * `protocol` is the key in `wire` of the provider's own calls, whose results are inside a step.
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

/** Each call by the part at which its result from the provider stands: its marker or, if it has none, itself. */
export function resultPlacesIn(message: Message): Map<Part | Marker, ToolPart> {
  const places = new Map<Part | Marker, ToolPart>();
  const latest = new Map<Json | undefined, ToolPart>();
  for (const part of partsAsSent(message)) {
    if (isCall(part)) {
      places.set(part, part);
      latest.set(part.id, part);
    }
    const call = part.type === 'marker' && latest.get(part.value.resultOf);
    if (call && places.delete(call)) places.set(part, call);
  }
  return places;
}

/** For a protocol in which an outcome travels inside the message of its call. */
export function wholeMessagesOf({ messages, unseen }: AgentRequest): Message[] {
  if (!unseen) return messages;
  const answered = messages.flatMap(({ parts }) => parts.filter(isCall)).filter(({ approval }) => approval?.unsent);
  const owners = [...unseen.results, ...answered].map((call) => ownerOf(messages, call)?.id);
  const isNew = (id: string): boolean => unseen.messages.some((message) => message.id === id);
  return [...messages.filter(({ id }) => owners.includes(id) && !isNew(id)), ...unseen.messages];
}

/**
 * Providers refuse a schema that has a choice at its top, and with it the whole request. So the fields of all the
 * branches are offered together, and the description has the rule. A call is still checked against the schema itself.
 */
function withoutChoice(schema: JsonObject, named = { ...asRecord(schema.$defs ?? schema.definitions) }): JsonObject {
  const { anyOf, oneOf, allOf, not, enum: values, ...rest } = schema;
  const rule = toText({ anyOf, oneOf, allOf, not, enum: values });
  if (rule === '{}') return schema;
  const fields = new Map<string, Json | undefined>();
  for (const branch of asRecords([anyOf, oneOf, allOf].flat())) {
    // Each definition is read once, since it may refer to itself.
    const key = toText(branch.$ref).split('/').at(-1) as string;
    const defined = asRecord(named[key]);
    if (key) named[key] = null;
    for (const [name, field] of Object.entries(asRecord(withoutChoice({ ...defined, ...branch }, named).properties)))
      fields.set(name, fields.has(name) ? { anyOf: [fields.get(name), field] as Json } : field);
  }
  return {
    ...rest,
    type: 'object',
    properties: { ...Object.fromEntries(fields), ...asRecord(rest.properties) },
    description: `${toText(rest.description)} Must match: ${rule}`.trim(),
  };
}

/** The host's tools and then ours. Providers refuse a duplicate name, and some an empty list. */
export function toolsOf(
  { tools, body }: AgentRequest,
  encode: (tool: ToolDeclaration) => JsonObject,
): Json[] | undefined {
  const hosts = Array.isArray(body.tools) ? body.tools : [];
  const taken = asRecords(hosts).map((tool) => asRecord(tool.function ?? tool.custom ?? tool).name ?? tool.type);
  const ours = tools
    .filter(({ name }) => !taken.includes(name))
    .map((tool) => encode({ ...tool, parameters: tool.parameters && withoutChoice(tool.parameters) }));
  const all = [...hosts, ...ours];
  return all.length ? all : undefined;
}
