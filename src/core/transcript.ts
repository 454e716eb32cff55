import type { AgentError } from './errors.js';
import type { Json, JsonObject } from './json/json.js';

export type Status = 'pending' | 'running' | 'waiting_confirmation' | 'completed' | 'failed' | 'canceled';

/** Subagents below this depth share the conversation of the one at it. */
export const MAX_SUBAGENT_DEPTH = 100;

/** Takes the user's rating off a message. */
export const UNRATED = { rating: undefined, ratingComment: undefined };

export interface Wired {
  /** What the protocol needs sent back, such as signatures. Only that protocol reads it. */
  wire?: JsonObject;
}

interface Timed {
  startedAt?: number;
  finishedAt?: number;
}

export interface TextPart extends Wired, Timed {
  type: 'text' | 'reasoning';
  text: string;
  /** Reasoning that came as a `<think>` block at the start of the text. */
  tagged?: boolean;
  /** That block had only its closing tag, because the model's template wrote the other. */
  unopened?: boolean;
}

/** What approvals and questions share. */
export interface Request extends Wired {
  /** No two that are open have the same. */
  id: string;
  /** The server's id, where it gave the same one to another open request. */
  wireId?: string;
  schema?: Json;
  expiresAt?: number;
  /** It closed because its time ran out, or because the server no longer had it. */
  expired?: boolean;
  /** It was answered or canceled here, and the server has not been told yet. */
  unsent?: boolean;
}

/** One of a server's own choices for an approval. */
export interface ApprovalOption {
  id: string;
  label: string;
  approved: boolean;
  /** The server remembers it for later calls. */
  always?: boolean;
}

export interface Approval extends Request {
  impact?: string;
  approved?: boolean;
  /** The approval was sent and its connection broke, so the server may have received it. */
  mayHaveArrived?: boolean;
  reason?: string;
  /** The decisions that the server takes; by default, the first two. `respond` gives a result in place of the tool's. */
  allowed?: ('approve' | 'deny' | 'respond')[];
  /** The server's own choices, shown in place of Deny and Approve, and the id of the one that was taken. */
  options?: ApprovalOption[];
  option?: string;
  /** The protocol can carry an edited input. */
  editable?: boolean;
  /** The input was edited before it was approved. */
  edited?: boolean;
  /** The page asked, for a tool of its own. The server knows nothing of it. */
  local?: boolean;
  /** The user gives that tool's result or declines, and nothing can approve the call. `schema` is then the result's. */
  answeredByUser?: boolean;
  /** The `key` of that tool. */
  toolKey?: string;
}

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
}

/** A change of one file. Without `oldText`, `newText` is the whole file. */
export interface FileDiff {
  path: string;
  oldText?: string;
  newText: string;
}

/** A call of a tool, with its input, approval and result. */
export interface ToolPart extends Wired, Timed {
  type: 'tool';
  /** The id on the wire, which servers reuse. */
  id: string;
  name: string;
  title?: string;
  /** What the call does, in the words of the Agent Client Protocol, such as `execute`, `edit` or `read`. */
  kind?: string;
  /** The changes that the agent says this call makes. */
  diffs?: FileDiff[];
  status: Status | 'streaming' | 'denied';
  input?: Json;
  output?: Json;
  error?: string;
  approval?: Approval;
  /** The strings that `input` and `output` were parsed from, where writing them again would differ. */
  inputText?: string;
  /** For a call that the page answered, it is what the agent gets in place of `output`. */
  outputText?: string;
  /** Set when this library ended the call, as when its input could not be read. */
  cause?: AgentError;
  /** A task or an artifact shows this call's input, so it needs no card. */
  mapped?: boolean;
  /** How far a running call says that it is. */
  progress?: Progress;
  /** The page runs this call. */
  inPage?: boolean;
  /** The `key` of the MCP server's tool that the page took it for, if that tool has an app. */
  appKey?: string;
  /** The server does not have the page's result yet. */
  unsent?: boolean;
  /** The conversation of the subagent that this call started. */
  messages?: Message[];
}

/** A question that the agent asks the user. */
export interface QuestionPart extends Request {
  type: 'question';
  status: Status;
  message?: string;
  answer?: Json;
  /** An MCP server asked it of the page, and the agent knows nothing of it. It lasts only as long as that connection. */
  local?: boolean;
  /** The name and host of that server, and the address that it asks the user to open. */
  from?: string;
  url?: string;
}

export interface SourcePart extends Wired {
  type: 'source';
  id: string;
  url?: string;
  title?: string;
  snippet?: string;
}

export interface FilePart extends Wired {
  type: 'file';
  mediaType: string;
  url: string;
  name?: string;
}

/** Named data from the agent, for the application or a view. */
export interface DataPart {
  type: 'data';
  name: string;
  id?: string;
  data: Json;
  /** The agent means it to be seen, so it shows even without a renderer. */
  visible?: boolean;
  /** What the user has entered in its view. It is stored, and not sent to the agent. */
  input?: Json;
}

export interface Step {
  id: string;
  title: string;
  status: Status;
  error?: string;
  toolCallIds?: string[];
  steps?: Step[];
}

/** A plan or a job, with its steps. */
export interface TaskPart extends Step, Timed {
  type: 'task';
  steps: Step[];
  /** The name of the mapped tool that made it. */
  tool?: string;
}

/** One version of a document that the agent or the user wrote. */
export interface ArtifactPart {
  type: 'artifact';
  id: string;
  version: number;
  title: string;
  mediaType: string;
  language?: string;
  content: string;
  author?: 'agent' | 'user';
  /** Its run ended while it was being written. */
  incomplete?: boolean;
  /** The earlier version whose content the user brought back. */
  restores?: number;
  /** How many user messages already followed this part's message when the user made it. */
  turnsLater?: number;
}

/** One piece of a message. */
export type Part = TextPart | ToolPart | QuestionPart | SourcePart | FilePart | DataPart | TaskPart | ArtifactPart;

/** A protocol's own part that draws nothing, such as the start of a model call. */
export interface Marker {
  type: 'marker';
  value: JsonObject;
  startsStep?: boolean;
}

/** One message of a conversation. */
export interface Message extends Wired {
  id: string;
  role: 'system' | 'user' | 'assistant';
  status: 'streaming' | 'completed' | 'interrupted' | 'failed';
  parts: Part[];
  /** The name of the agent that wrote it, where the server gives one. */
  agent?: string;
  createdAt?: number;
  error?: AgentError;
  /** Why a completed message is shorter than the model meant it to be. */
  cutBy?: 'length' | 'filter';
  /** Markers, and the data that became a task or an artifact. Each stands before `parts[index]`. */
  hidden?: { index: number; part: Marker | DataPart }[];
  /** On a user message: the earlier tasks and artifacts that its turn changed, as they were before. */
  changes?: PartIn[];
  /** The tokens of the requests that made it. A request that wrote several messages counts for the last of them. */
  usage?: Usage;
  /** What the last call of the model read and wrote, which is how full its context was. A sum does not tell it. */
  contextTokens?: number;
  /** The user's thumb, and what they wrote about it. The agent gets neither. */
  rating?: 'up' | 'down';
  ratingComment?: string;
}

/** A task or an artifact as it stood in one message. */
export interface PartIn {
  messageId: string;
  part: TaskPart | ArtifactPart;
}

/** A version of the conversation that is not shown. It branches off at a user message. */
export interface Branch {
  /** That message. */
  messageId: string;
  /** `question`: its messages replace that one and all after it. `answer`: they follow it. */
  kind: 'question' | 'answer';
  /** Its place among the versions there, from 0. The number that no branch has is that of the version that is shown. */
  position: number;
  messages: Message[];
  /** The branches that branch off this one. */
  branches?: Branch[];
  /** What its turns made of tasks and artifacts that began before it. */
  changed?: PartIn[];
  state?: Json;
}

export interface Usage {
  inputTokens?: number;
  outputTokens?: number;
  totalTokens?: number;
}

/** A conversation as plain JSON, as it is stored and restored. */
export interface Transcript {
  version: 1;
  id: string;
  title?: string;
  messages: Message[];
  branches?: Branch[];
  state: Json;
  model?: string;
  /** The tokens of the latest request that reported any. */
  usage?: Usage;
}

/** A message's parts with its hidden ones back in their places. */
export function allParts(message: Message): (Part | Marker)[] {
  const all: (Part | Marker)[] = [...message.parts];
  message.hidden?.forEach(({ index, part }, before) => all.splice(index + before, 0, part));
  return all;
}

/** These messages, each followed by those of its subagents, to any depth. */
export function withSubagents(messages: readonly Message[] = []): Message[] {
  return messages.flatMap((message) => [
    message,
    ...message.parts.flatMap((part) => withSubagents((part as ToolPart).messages)),
  ]);
}

/** The parts of these messages and of their subagents. */
export const partsIn = (messages?: readonly Message[]): Part[] => withSubagents(messages).flatMap(({ parts }) => parts);

/** Whether this part waits for the user, or holds a subagent that does. */
export function holdsWaiting(part: Part | Marker): boolean {
  if (part.type !== 'tool' && part.type !== 'question') return false;
  const isHolder = ({ parts }: Message): boolean => parts.some(holdsWaiting);
  return part.status === 'waiting_confirmation' || Boolean((part as ToolPart).messages?.some(isHolder));
}

export function isFinished(status: ToolPart['status']): boolean {
  return status === 'completed' || status === 'failed' || status === 'canceled' || status === 'denied';
}

/** The approval of a call, or the question itself. */
export function requestOf(part: Part | Marker): Approval | undefined {
  return part.type === 'tool' ? part.approval : part.type === 'question' ? part : undefined;
}

/** The id that an answer names. */
export const requestIdOf = (part: ToolPart | QuestionPart): string => requestOf(part)?.id ?? part.id;

/** Whether an approval takes this decision. */
export function allowsDecision(
  approval: Approval | undefined,
  decision: NonNullable<Approval['allowed']>[number],
): boolean {
  if (approval?.answeredByUser) return decision !== 'approve';
  const allowed = approval?.local ? undefined : approval?.allowed;
  return allowed?.includes(decision) ?? decision !== 'respond';
}

export function isSamePlace(a: PartIn, b: PartIn): boolean {
  const versionOf = ({ part }: PartIn): number => (part.type === 'artifact' ? part.version : -1);
  return a.messageId === b.messageId && a.part.id === b.part.id && versionOf(a) === versionOf(b);
}

export interface Versions {
  /** The one that is shown, from 0. */
  position: number;
  count: number;
}

/** The versions of a user message, or of the assistant messages that follow it. */
export function versionsOf(branches: readonly Branch[], messageId: string, kind: Branch['kind']): Versions {
  const others = branches.filter((branch) => branch.messageId === messageId && branch.kind === kind);
  const taken = new Set(others.map(({ position }) => position));
  let position = 0;
  while (taken.has(position)) position++;
  return { position, count: others.length + 1 };
}
