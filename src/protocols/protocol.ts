import type { Attachment } from '../core/files/attachments.js';
import type { AgentEvent } from '../core/events.js';
import type { JsonObject } from '../core/json/json.js';
import type { Limits } from '../core/limits.js';
import type { AgentRequest } from '../core/request.js';
import type { Message, ToolPart } from '../core/transcript.js';

/** Reads one reply. It never throws for a frame that it does not know; it gives no events. */
export interface Decoder {
  decode(frame: JsonObject): AgentEvent[];
  /** The reply is one JSON value and not a stream. Gives nothing if that is not a reply of this protocol. */
  decodeWhole?(body: JsonObject): AgentEvent[] | undefined;
  /** The `[DONE]` marker came. */
  done?(): AgentEvent[];
  /** The body closed between frames, with no `run-end`. Unless this gives one, the reply was cut off. */
  close?(): AgentEvent[];
  /** For a protocol with no finishing event, on a connection that stays open: whether all its work is done. */
  isIdle?(): boolean;
  /** Where a GET finds this reply if its connection drops, should the protocol have such a place. */
  resumeUrl?(src: URL): URL | undefined;
}

/** A wire format. It does no I/O. */
export interface Protocol {
  /** The `Accept` header. `text/event-stream` by default. */
  accept?: string;
  /** Further headers that its servers need. The host's own win. */
  headers?: Record<string, string>;
  /** The files that its provider reads, as for a file input. Others are refused, unless the host has set `accept`. */
  fileTypes?: string;
  /** Whether `encode` has a place for a file. One that it has none for is refused, whatever `accept` says. */
  carries?(file: Attachment): boolean;
  encode(request: AgentRequest): JsonObject;
  /** Whether a frame can only be of this protocol. */
  recognises?(frame: JsonObject): boolean;
  createDecoder(request: AgentRequest, limits: Limits): Decoder;
  /** Reads a history that was kept in this protocol's form. Throws a `TypeError` that names what it cannot read. */
  importMessages?(messages: JsonObject[], limits: Limits): Message[];
  /** For a protocol in which the answer to an approval is a request of its own. */
  encodeAnswer?(request: AgentRequest, call: ToolPart): JsonObject;
}
