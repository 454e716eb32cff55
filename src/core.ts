// The entry `agent-ui-elements/core`: everything that needs no DOM.
export { AgentClient } from './client/client.js';
export type { ClientOptions, Fetch, PerRequest, ProtocolName, RunResult, SendOptions } from './client/options.js';
export type { AgentError, ErrorCode } from './core/errors.js';
export type { AgentEvent, Answer, ArtifactUpdate, EventOf, RunEnd, StepUpdate, TaskUpdate } from './core/events.js';
export type { Json, JsonObject } from './core/json.js';
export { DEFAULT_LIMITS, type Limits } from './core/limits.js';
export { keyOf } from './core/records.js';
export type { Agent, AgentRequest, ContextItem } from './core/request.js';
export { AgentStore, type RunStatus, type Snapshot, type StoreOptions } from './core/store.js';
export type {
  Approval,
  ArtifactPart,
  DataPart,
  FilePart,
  Marker,
  Message,
  Part,
  QuestionPart,
  SourcePart,
  Status,
  Step,
  TaskPart,
  TextPart,
  ToolPart,
  Transcript,
  Usage,
} from './core/transcript.js';
