import type { AgentError } from './errors.js';
import type { Json } from './json/json.js';
import type {
  Approval,
  ArtifactPart,
  Branch,
  DataPart,
  FileDiff,
  FilePart,
  Marker,
  Message,
  Progress,
  QuestionPart,
  SourcePart,
  Transcript,
  Usage,
  Wired,
} from './transcript.js';

/** The answer to an approval or a question. */
export type Answer =
  | {
      approved: boolean;
      /** The edited input, and its JSON where that has numbers which `input` cannot hold exactly. */
      input?: Json;
      inputText?: string;
      reason?: string;
      /** The id of one of the approval's `options`. Without it, the answer is for this once. */
      option?: string;
      /**
       * Approves this tool's other calls in the conversation too, if the session has `always-allow`. With `input`, only
       * those with the same input.
       */
      always?: boolean | 'input';
    }
  | { answer: Json }
  | { canceled: true };

/** What a response has changed, as it was before. If the response is resumed, its deltas must not count twice. */
export interface Overwritten {
  state?: Json;
  revised?: (ArtifactPart | DataPart)[];
}

/** A status may have any common spelling, such as `done` or `in_progress`. */
export interface StepUpdate {
  id?: string;
  title?: string;
  status?: string;
  error?: string;
  toolCallIds?: string[];
  steps?: StepUpdate[];
}

export interface TaskUpdate extends StepUpdate {
  id: string;
}

export interface ArtifactUpdate {
  id: string;
  title?: string;
  mediaType?: string;
  language?: string;
  /** Starts the next version, unless it equals the latest. */
  content?: string;
  /** Appends to the latest version. */
  delta?: string;
}

interface InMessage {
  /** The message that it belongs to, which is created if need be. By default, the one being written. */
  messageId?: string;
}

interface InText extends InMessage, Wired {
  /** Tells apart several parts that are open at once. */
  partId?: string;
}

export interface CallAddress {
  toolCallId: string;
  /** Picks one of several calls with that id, counting back from the latest. */
  back?: number;
}

type InCall = CallAddress & Wired;

export interface RunEnd {
  type: 'run-end';
  status: 'completed' | 'interrupted' | 'failed';
  error?: AgentError;
  cutBy?: Message['cutBy'];
  /** The provider paused a long turn, and goes on when the conversation is sent again. */
  paused?: boolean;
}

/** Why a live run is delayed. With `held`, the server asked for no request before `until`. */
export type Delay = { reason: 'stalled' | 'reconnecting' } | { reason: 'held'; until: number };

interface FromSubagent {
  /**
   * The ids of the calls that lead to the subagent which gave this event, from the lead agent's call down. The event
   * goes into the last call's `messages`.
   */
  within?: string[];
}

/** What an agent says: the events that a decoder, or an `agent` function, gives. */
export type DecodedEvent = AgentOutput & FromSubagent;

type AgentOutput =
  /** With `inPage`, the run begins with the page's tools and not with a request. */
  | { type: 'run-start'; inPage?: boolean }
  | RunEnd
  /**
   * `usage` is all that this request has taken so far, so a later event replaces it. Where that is the sum of several
   * calls of the model, `contextTokens` is the total of the last one, or 0 if that is not known.
   */
  | { type: 'usage'; usage?: Usage; contextTokens?: number; model?: string }
  /** A whole message, such as the user's. */
  | { type: 'message'; message: Message }
  /** Starts a message, or adds to its `wire`. `agent` names who speaks. */
  | ({ type: 'message-start'; role?: Message['role']; agent?: string } & InMessage & Wired)
  /** The server's view of the conversation, merged by id. */
  | { type: 'messages-snapshot'; messages: Message[] }
  | ({ type: 'text-start' | 'reasoning-start' } & InText)
  | ({ type: 'text-delta' | 'reasoning-delta'; text: string } & InText)
  | ({ type: 'text-end' | 'reasoning-end' } & InText)
  /** With `plainInput`, the deltas are text and not JSON. */
  | ({ type: 'tool-start'; name: string; title?: string; kind?: string; plainInput?: boolean } & InCall & InMessage)
  | ({ type: 'tool-input-delta'; text: string } & InCall)
  /** The input is complete: `input`, else the JSON in `text`, else the deltas. With a `name` it needs no start. */
  | ({
      type: 'tool-input';
      name?: string;
      title?: string;
      kind?: string;
      input?: Json;
      text?: string;
      diffs?: FileDiff[];
    } & InCall &
      InMessage)
  /**
   * Gives `output`, or `text` to be parsed if it is JSON. `outputText` is what the agent gets in place of `output`.
   * With `withheld`, the call is over and the server does not send its output.
   */
  | ({
      type: 'tool-result';
      output?: Json;
      text?: string;
      outputText?: string;
      preliminary?: boolean;
      withheld?: boolean;
    } & InCall)
  | ({ type: 'tool-error'; error: string; cause?: AgentError } & InCall)
  | ({ type: 'tool-denied' } & InCall)
  /** Adds to a call's `wire`, and replaces its `diffs`. */
  | ({ type: 'tool-wire'; diffs?: FileDiff[] } & InCall)
  | ({ type: 'tool-progress'; progress: Progress } & CallAddress)
  /** `automatic`: the server decides by itself. `pauses`: the response stays open until the answer comes. */
  | ({
      type: 'approval-request';
      approval: Approval;
      /** From a server that gives no id. `toolCallId` is then for a new card, if no call fits. */
      call?: { name: string; input: Json };
      automatic?: boolean;
      pauses?: boolean;
    } & CallAddress)
  | { type: 'question'; question: Omit<QuestionPart, 'type' | 'status'>; pauses?: boolean }
  /** With `fromServer` there is nothing to send. */
  | { type: 'answer'; id: string; answer: Answer; fromServer?: boolean }
  | ({ type: 'task'; task: TaskUpdate } & InMessage)
  | ({ type: 'artifact'; artifact: ArtifactUpdate } & InMessage)
  /** Replaces the data part with this name and id, unless `keep` is set. One named `task` or `artifact` is an update. */
  | (DataPart & { keep?: boolean } & InMessage)
  | { type: 'data-patch'; name: string; id: string; patch: Json }
  /** Sets the `input` of the data part that has this `keyOf`. */
  | { type: 'data-input'; key: string; input: Json }
  | ((SourcePart | FilePart | Marker) & InMessage)
  /** Discards what came after the last marker that starts a step. */
  | { type: 'step-reset' }
  | { type: 'state-snapshot'; state: Json }
  | { type: 'state-patch'; patch: Json }
  /** For the application, through `onEvent`. It is not stored. */
  | { type: 'custom'; name: string; value?: Json };

/** What the client, the history and the elements record. A store accepts these from anyone, but no decoder needs them. */
export type BookkeepingEvent =
  /** One response is over, and the run goes on in the page. */
  | { type: 'reply-end' }
  /** One response is over, and the run goes on with another request. */
  | { type: 'run-continue' }
  | { type: 'run-delay'; delay?: Delay }
  | { type: 'error-clear' }
  /** With `hasEarlier`, the transcript holds only the latest page of messages. With `wasLive`, a run was cut short. */
  | { type: 'restore'; transcript: Transcript; hasEarlier?: boolean; wasLive?: boolean; isLiveElsewhere?: boolean }
  | { type: 'earlier-messages'; messages: Message[]; hasEarlier: boolean }
  | { type: 'thread-update'; id?: string; title?: string }
  /** Shows the version at `position`. Without one, it starts a new version; `message` is the new user message. */
  | { type: 'branch'; messageId: string; kind: Branch['kind']; position?: number; message?: Message }
  /** Keeps a failed or stopped attempt as a branch. Its calls stay, for the next attempt to go on from. */
  | { type: 'retry' }
  /** Undoes a partial response before it is resumed. The turn keeps this many messages, and the last these parts and tokens. */
  | ({ type: 'reply-reset'; messages: number; parts: number; usage?: Usage } & Overwritten)
  /** The page takes on a call. With `runs`, its tool starts. */
  | ({ type: 'tool-claim'; title?: string; appKey?: string; runs?: boolean } & CallAddress)
  /** The server has the outcomes of the page's calls. */
  | { type: 'results-accept' }
  | { type: 'answer-accept'; id: string }
  /** The server did not take an answer, so its approval or question waits again. */
  | { type: 'answer-withdraw'; id: string; error?: AgentError; mayHaveArrived?: boolean }
  /** The server no longer has the request that an answer was for. */
  | { type: 'answer-expire'; id: string }
  /** The user canceled a task, or wants it done again. */
  | { type: 'task-cancel' | 'task-retry'; id: string }
  /** Takes a file out of a message. `note` becomes the text of a message that would be left empty. */
  | { type: 'file-remove'; messageId: string; url: string; note: string }
  /** The user rated a message or, with no `rating`, took that back. */
  | { type: 'rate'; messageId: string; rating?: Message['rating']; comment?: string }
  /** The user's own next version of an artifact. */
  | { type: 'artifact-edit'; id: string; content: string };

/** Everything that can change a store. */
export type AgentEvent = DecodedEvent | (BookkeepingEvent & FromSubagent);

/** The member of `AgentEvent` that can have this type. */
export type EventOf<T extends AgentEvent['type'], E = AgentEvent> = E extends { type: infer U }
  ? Extract<U, T> extends never
    ? never
    : E
  : never;
