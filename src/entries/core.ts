// The entry `agent-ui-elements/core`: everything that needs no DOM.
import { AgentClient as Client } from '../client/client.js';
import { registerClient } from './client.js';

/** Runs an agent and writes what happens into a store. No method rejects, and no request is repeated unasked. */
// The annotation lets a bundler drop the client and its protocols from a page that does not import this name.
export const AgentClient: typeof Client = /* @__PURE__ */ (() => (registerClient(), Client))();
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- a class's type is an interface, which can be augmented
export interface AgentClient extends Client {}

export type {
  ClientOptions,
  Fetch,
  PerRequest,
  Protocol,
  ProtocolName,
  RunResult,
  SendOptions,
  Transport,
} from '../client/options.js';
export { type LogLimits, Recorder } from '../features/inspector/recorder.js';
export {
  type RecordedEntry,
  type Recording,
  type Replay,
  replay,
  type ReplayOptions,
} from '../features/inspector/recording.js';
export { cancelTask, retryTask } from '../client/run/task-actions.js';
export type { Attachment, Upload } from '../core/files/attachments.js';
export type { AgentError } from '../core/errors.js';
export type { ErrorCode } from './error-code.js';
export type {
  AgentEvent,
  Answer,
  ArtifactUpdate,
  Delay,
  EventOf,
  RunEnd,
  StepUpdate,
  TaskUpdate,
} from '../core/events.js';
export type { Json, JsonObject } from '../core/json/json.js';
export { DEFAULT_LIMITS, type Limits } from '../core/limits.js';
export { keyOf } from '../core/store/records.js';
export type { Agent, AgentRequest, ContextItem, ToolDeclaration } from '../core/request.js';
export type { Source } from '../features/sources/sources.js';
export type { RunStatus, Snapshot, StoreOptions } from '../core/store/store.js';
export { AgentStore } from '../core/store/whole-store.js';
export type { ToolMapping, ToolParts } from '../core/tool-parts.js';
export type { McpServer, PageTool, ToolContext, ToolGroup, ToolOffer } from '../core/tools.js';
export type { Permission } from '../core/permissions.js';
export type {
  Approval,
  ApprovalOption,
  ArtifactPart,
  DataPart,
  FilePart,
  Marker,
  Message,
  Part,
  Progress,
  QuestionPart,
  SourcePart,
  Status,
  Step,
  TaskPart,
  TextPart,
  ToolPart,
  Transcript,
  Usage,
} from '../core/transcript.js';
export { agentRuntime, agUi, aiSdk, aiSdkV4, anthropic, openAiChat, openAiResponses } from '../protocols/built-in.js';
export type { AgentConnection, Frame, FrameStream, Link } from '../protocols/duplex.js';
export type { Decoder, DuplexProtocol, FrameDecoder } from '../protocols/protocol.js';
export { Threads } from '../features/history/threads.js';
export type { PersistOptions } from '../session/persist.js';
export type { ThreadInfo, ThreadList } from '../core/threads.js';
export { type Branch, type Versions, versionsOf } from '../core/transcript.js';
export type { HistoryStorage, ThreadChange, ThreadHead, ThreadPage } from '../session/history-storage.js';
