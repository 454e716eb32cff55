import { isDeeperThan, isRecord, type Json, type JsonObject } from './json.js';
import type { Transcript } from './transcript.js';

type Check = (value: Json | undefined, path: string) => void;

function refuse(path: string, expected: string): never {
  throw new TypeError(`This is not a valid transcript: ${path} must be ${expected}.`);
}

const typed =
  (type: string): Check =>
  (value, path) =>
    typeof value === type || refuse(path, `a ${type}`);
const string = typed('string');
const number = typed('number');
const optional =
  (check: Check): Check =>
  (value, path) =>
    value === undefined || check(value, path);
const oneOf =
  (...names: string[]): Check =>
  (value, path) =>
    names.includes(value as string) || refuse(path, `one of ${names.join(', ')}`);
const list =
  (check: Check): Check =>
  (value, path) =>
    Array.isArray(value) ? value.forEach((item, index) => check(item, `${path}[${index}]`)) : refuse(path, 'an array');
const shape =
  (fields: Record<string, Check>): Check =>
  (value, path) => {
    if (!isRecord(value)) refuse(path, 'an object');
    for (const name in fields) fields[name]?.(value[name], `${path}.${name}`);
  };

const STATUSES = ['pending', 'running', 'waiting_confirmation', 'completed', 'failed', 'canceled'];
const status = oneOf(...STATUSES);
const label = optional(string);
const time = optional(number);
const error = optional(shape({ code: string, message: string }));
const steps: Check = list((value, path) => step(value, path));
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
      approval: optional(shape({ id: string, impact: label, reason: label, expiresAt: time })),
    }),
    question: shape({ id: string, status, message: label, expiresAt: time }),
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
const part: Check = (value, path) => {
  anyPart(value, path);
  PARTS.get((value as JsonObject).type)?.(value, path);
};

const changes = optional(list(shape({ messageId: string, part })));
const message = shape({
  id: string,
  role: oneOf('system', 'user', 'assistant'),
  status: oneOf('streaming', 'completed', 'interrupted', 'failed'),
  parts: list(part),
  hidden: optional(list(shape({ index: number, part }))),
  changes,
  createdAt: time,
  error,
});
const branches: Check = optional(list((value, path) => branch(value, path)));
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
export function isSound(kind: 'message' | 'branches', value: unknown, maxDepth: number): boolean {
  try {
    ({ message, branches })[kind](value as Json, kind);
    return !isDeeperThan(value, maxDepth + (kind === 'message' ? OWN_DEPTH - 2 : BRANCH_DEPTH - 1));
  } catch {
    return false;
  }
}

/** The levels that a transcript itself puts around a tool's input. */
const OWN_DEPTH = 8;
/** Branches lie inside each other, two levels for each. */
const BRANCH_DEPTH = 1000;

/** What a trip through JSON would give. Writing out and parsing every text was the largest cost of opening a long thread. */
function copyOf(value: unknown): Json | undefined {
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return Array.from(value, (item) => copyOf(item) ?? null);
  if ((value as object | null)?.constructor !== Object || 'toJSON' in (value as object)) {
    const text = JSON.stringify(value) as string | undefined;
    return text && (JSON.parse(text) as Json);
  }
  const copy = { ...(value as JsonObject) };
  for (const name of Object.keys(copy)) {
    const field = copyOf(copy[name]);
    if (field === undefined) Reflect.deleteProperty(copy, name);
    else copy[name] = field;
  }
  return copy;
}

/** Checks a transcript and returns a copy. Throws an error that names the first fault. */
export function readTranscript(value: unknown, maxDepth: number): Transcript {
  if (!isRecord(value)) refuse('it', 'an object');
  if (typeof value.version === 'number' && value.version > 1) {
    throw new RangeError(`This transcript has format version ${value.version}, newer than this release reads (1).`);
  }
  if (value.version !== 1) refuse('transcript.version', '1');
  if (
    isDeeperThan({ ...value, branches: null }, maxDepth + OWN_DEPTH) ||
    isDeeperThan(value.branches, maxDepth + BRANCH_DEPTH)
  )
    refuse('it', `nested at most ${maxDepth} levels deep (jsonDepth)`);
  const copy = copyOf(value);
  transcript(copy, 'transcript');
  return copy as unknown as Transcript;
}
