import type { AgentEvent, Answer } from './events.js';
import type { Json, JsonObject } from './json/json.js';
import type { Message, QuestionPart, ToolPart } from './transcript.js';

/** Something that the page tells the agent. */
export interface ContextItem {
  description: string;
  value: Json;
}

/** A tool as the agent is told of it. */
export interface ToolDeclaration {
  name: string;
  description: string;
  /** A JSON Schema. A tool that the server has, and that is only offered by name, has none. */
  parameters?: JsonObject;
}

/** What the agent is asked, before a protocol gives it a form. */
export interface AgentRequest {
  threadId: string;
  /** New for each request. */
  runId: string;
  /** What led to it: a new message; answers, or the results of page tools; or another try. */
  trigger: 'send' | 'answer' | 'retry';
  /** The conversation. On a retry, it ends before the text that was cut short. */
  messages: Message[];
  /** On a retry, the message that was left out because nothing in it was finished. */
  retriedId?: string;
  /** The answers, cancellations included, that the agent has not had yet. */
  answers: { id: string; answer: Answer }[];
  /** The call or question of each answer, in the same order. Servers may give several the same id. */
  answered?: (ToolPart | QuestionPart)[];
  /** With `history="new"`, all that is to be sent: outcomes of earlier calls, then messages. */
  unseen?: { results: ToolPart[]; messages: Message[] };
  tools: ToolDeclaration[];
  model?: string;
  instructions?: string;
  maxTokens?: number;
  state: Json;
  context: ContextItem[];
  /** The host's extra fields. */
  body: JsonObject;
}

/** Extra body fields for the requests of one turn, or a function that gives those of each. */
export type TurnBody = JsonObject | ((request: AgentRequest) => JsonObject);

/** A backend of the host's own. The response is complete when the iterable ends, and has failed if it throws. */
export type Agent = (request: AgentRequest, signal: AbortSignal) => AsyncIterable<AgentEvent>;
