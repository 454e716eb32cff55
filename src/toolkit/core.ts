// The part of `agent-ui-elements/extend` that is about the registry, events and data. It needs no DOM.
export { load, type Loadable } from '../core/registry/loadable.js';
export { type Feature, lookup, register } from '../core/registry/registry.js';
export { type AgentError, agentError, defineErrors, describeThrown, Failure, ownError } from '../core/errors.js';
export type { AgentEvent, Answer } from '../core/events.js';
export { wait } from '../core/util/timers.js';
export { newId } from '../core/util/ids.js';
export {
  asRecord,
  asRecords,
  asString,
  copyJson,
  isRecord,
  type Json,
  type JsonObject,
  parseIfJson,
  parseJson,
  sameJson,
  toText,
  withoutUndefined,
} from '../core/json/json.js';
export { DEFAULT_LIMITS, type Limits } from '../core/limits.js';
export { withoutMentionIds } from '../core/mentions.js';
export { Listeners } from '../core/util/listeners.js';
export { keyOf } from '../core/store/records.js';
export { AgentStore } from '../core/store/whole-store.js';
export { partsIn } from '../core/transcript.js';
export type {
  ArtifactPart,
  DataPart,
  Message,
  Part,
  QuestionPart,
  TaskPart,
  ToolPart,
  Transcript,
} from '../core/transcript.js';
