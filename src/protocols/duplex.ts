// The contract of a protocol that makes its own requests. The client does the I/O, through a `Link`.
import type { AgentEvent, Answer } from '../core/events.js';
import type { Json, JsonObject } from '../core/json/json.js';
import type { Limits } from '../core/limits.js';
import type { AgentRequest } from '../core/request.js';
import type { Branch, Message } from '../core/transcript.js';

/** One SSE event, WebSocket message or response body, whole. */
export interface Frame {
  /** Any JSON value. It is `undefined` if `text` is not JSON. */
  data?: Json;
  text: string;
  /** The SSE event's name and id, where it has them. */
  event?: string;
  id?: string;
}

/** Frames that arrive on a connection, which stays open until it is closed or its `Link` ends. */
export interface FrameStream {
  /** Continues after the last frame that was read. Leaving the loop, or the signal, ends only this reading. */
  read(signal?: AbortSignal): AsyncIterable<Frame>;
  close(): void;
}

interface LinkRequest {
  /** By default POST with a body, and GET without one. */
  method?: string;
  body?: JsonObject;
  /** The host's own headers win. */
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** A protocol's way to its server, for one conversation. A URL is relative to `src`. Failures are thrown. */
export interface Link {
  readonly src: URL;
  readonly limits: Limits;
  /** Aborts when the link ends, which closes all that was opened through it. */
  readonly signal: AbortSignal;
  /** Makes an HTTP request and gives the JSON in its response, or `undefined` for an empty one. */
  request(url: string | URL, init?: LinkRequest): Promise<Json | undefined>;
  /** Makes an HTTP request whose response is an event stream. A plain JSON response is one frame. */
  stream(url: string | URL, init?: LinkRequest): Promise<FrameStream>;
  /** Opens a WebSocket, by default to `src`. */
  socket(url?: string | URL): Promise<FrameStream & { send(message: JsonObject): void }>;
}

/** What a `DuplexProtocol` does for one conversation. */
export interface AgentConnection {
  /**
   * Gives the events of the response, up to a `run-end`. The signal aborts when they are no longer wanted.
   * `branches` are the conversation's other versions, for a server that keeps those too. `cwd` is the session's.
   */
  run(
    request: AgentRequest & { branches: readonly Branch[]; cwd?: string },
    signal: AbortSignal,
  ): AsyncIterable<AgentEvent>;
  /** Sends a decision on an approval while `run` goes on. Any other answer is in the next request's `answers`. */
  answer?(id: string, answer: Answer): unknown;
  /** Tells the server that the user stopped the run. The next run waits for this, for up to 3 seconds. */
  cancel?(): unknown;
  /** After a reload, gives the response that was arriving again, from its start. `turn` is what was stored of it. */
  resume?(request: AgentRequest & { turn: readonly Message[] }, signal: AbortSignal): AsyncIterable<AgentEvent>;
}
