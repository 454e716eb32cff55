import { copyJson, isDeeperThan, isRecord, type Json, type JsonObject } from '../json/json.js';
import { MAX_SUBAGENT_DEPTH, type Message, type Transcript } from '../transcript.js';

/** Gives the first fault, as the end of a sentence that begins with the value's path. A valid value builds no string. */
type Check = (value: Json | undefined) => string | undefined;

function refuse(fault: string): never {
  throw new TypeError(`This is not a valid transcript: ${fault}.`);
}

const string: Check = (value) => (typeof value === 'string' ? undefined : ' must be a string');
const number: Check = (value) => (typeof value === 'number' ? undefined : ' must be a number');
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined ? undefined : check(value);
const oneOf =
  (...names: string[]): Check =>
  (value) =>
    names.includes(value as string) ? undefined : ` must be one of ${names.join(', ')}`;
const list =
  (check: Check): Check =>
  (value) => {
    if (!Array.isArray(value)) return ' must be an array';
    for (let index = 0; index < value.length; index++) {
      const fault = check(value[index]);
      if (fault) return `[${index}]${fault}`;
    }
    return undefined;
  };
const shape =
  (fields: Record<string, Check>): Check =>
  (value) => {
    if (!isRecord(value)) return ' must be an object';
    for (const name in fields) {
      const fault = fields[name]?.(value[name]);
      if (fault) return `.${name}${fault}`;
    }
    return undefined;
  };

const STATUSES = ['pending', 'running', 'waiting_confirmation', 'completed', 'failed', 'canceled'];
const status = oneOf(...STATUSES);
const label = optional(string);
const time = optional(number);
const error = optional(shape({ code: string, message: string }));
const request = { id: string, wireId: label, expiresAt: time };
const steps: Check = list((value) => step(value));
const progress = { id: string, title: string, status, error: label, toolCallIds: optional(list(string)) };
const step = shape({ ...progress, steps: optional(steps) });

const PARTS = new Map<Json | undefined, Check>(
  Object.entries({
    text: shape({ text: string }),
    reasoning: shape({ text: string }),
    tool: shape({
      id: string,
      name: string,
      title: label,
      status: oneOf(...STATUSES, 'streaming', 'denied'),
      error: label,
      cause: error,
      messages: optional(list((value) => message(value))),
      approval: optional(
        shape({
          ...request,
          impact: label,
          reason: label,
          allowed: optional(list(string)),
          options: optional(list(shape({ id: string, label: string }))),
        }),
      ),
    }),
    question: shape({ ...request, status, message: label, from: label, url: label }),
    source: shape({ id: string, url: label, title: label, snippet: label }),
    file: shape({ mediaType: string, url: string, name: label }),
    data: shape({ name: string, id: label }),
    task: shape({ ...progress, steps, startedAt: time, finishedAt: time }),
    artifact: shape({
      id: string,
      version: number,
      title: string,
      mediaType: string,
      language: label,
      restores: time,
      turnsLater: time,
      content: string,
    }),
  }),
);

const anyPart = shape({ type: string });
// A part of an unknown type is kept as it is, for the release that wrote it.
const part: Check = (value) => anyPart(value) ?? PARTS.get((value as JsonObject).type)?.(value);

const changes = optional(list(shape({ messageId: string, part })));
const message: Check = shape({
  id: string,
  role: oneOf('system', 'user', 'assistant'),
  status: oneOf('streaming', 'completed', 'interrupted', 'failed'),
  parts: list(part),
  agent: label,
  hidden: optional(list(shape({ index: number, part }))),
  changes,
  createdAt: time,
  error,
});
const branches: Check = optional(list((value) => branch(value)));
const branch = shape({
  messageId: string,
  kind: oneOf('question', 'answer'),
  position: number,
  messages: list(message),
  branches,
  changed: changes,
});
const transcript = shape({ id: string, title: label, messages: list(message), branches });

/** Whether a stored value can be restored as a message, or as a list of branches. */
export function isRestorable(kind: 'message' | 'branches', value: unknown, maxDepth: number): boolean {
  const [check, depth] = kind === 'message' ? [message, OWN_DEPTH - 2] : [branches, BRANCH_DEPTH - 1];
  return !isDeeperThan(value, maxDepth + depth) && !check(value as Json);
}

/** The levels that a transcript itself puts around a tool's input: eight, and four for each subagent. */
const OWN_DEPTH = 8 + 4 * MAX_SUBAGENT_DEPTH;
/** Branches lie inside each other, two levels for each. */
const BRANCH_DEPTH = 1000;

const checked = new WeakSet<object>();

/** Skips the next check and copy of these messages. They must be valid, plain JSON, and held by nobody else. */
export function markAsChecked(messages: Message[]): void {
  checked.add(messages);
}

/** Checks a transcript and returns a copy. Throws an error that names the first fault. */
export function readTranscript(value: unknown, maxDepth: number): Transcript {
  if (!isRecord(value)) refuse('it must be an object');
  if (typeof value.version === 'number' && value.version > 1) {
    throw new RangeError(`This transcript has format version ${value.version}, newer than this release reads (1).`);
  }
  const messages = value.messages as unknown as Message[];
  if (checked.delete(messages)) return { ...readTranscript({ ...value, messages: [] }, maxDepth), messages };
  if (value.version !== 1) refuse('transcript.version must be 1');
  if (
    isDeeperThan({ ...value, branches: null }, maxDepth + OWN_DEPTH) ||
    isDeeperThan(value.branches, maxDepth + BRANCH_DEPTH)
  )
    refuse(`it must be nested at most ${maxDepth} levels deep (jsonDepth)`);
  const copy = copyJson(value);
  const fault = transcript(copy);
  if (fault) refuse(`transcript${fault}`);
  return copy as unknown as Transcript;
}
