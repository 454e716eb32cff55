import type { Attachment } from '../core/files/attachments.js';
import type { AgentEvent } from '../core/events.js';
import type { JsonObject } from '../core/json/json.js';
import type { Limits } from '../core/limits.js';
import type { AgentRequest } from '../core/request.js';
import type { Message, ToolPart } from '../core/transcript.js';
import type { AgentConnection, Frame, Link } from './duplex.js';
import type { BuiltInProtocolName } from './signatures.js';

declare module '../core/registry/registry.js' {
  interface Extensions {
    protocols: Record<string, AnyProtocol>;
  }
}

/** The name of a built-in protocol, or any other that is registered. */
export type ProtocolName = BuiltInProtocolName | (string & {});

/** Reads one response whose frames are JSON objects. For a frame that it does not know, it gives no events. */
export interface Decoder {
  decode(frame: JsonObject): AgentEvent[];
  /** The response is one JSON value and not a stream. Gives nothing if it is not of this protocol. */
  decodeWhole?(body: JsonObject): AgentEvent[] | undefined;
  /** The `[DONE]` marker came. */
  done?(): AgentEvent[];
  /** The body closed between frames, with no `run-end`. Unless this gives one, the response was cut off. */
  close?(): AgentEvent[];
  /** For a protocol with no finishing event, on a connection that stays open: whether all its work is done. */
  isIdle?(): boolean;
  /** Where a GET finds this response if its connection drops, if the protocol has such a URL. */
  resumeUrl?(src: URL): URL | undefined;
}

/** A decoder that gets every frame whole: any JSON value or text, with the SSE event's name and id. */
export interface FrameDecoder extends Omit<Decoder, 'decode'> {
  decodeFrame(frame: Frame): AgentEvent[];
}

export type Importer = (messages: JsonObject[], limits: Limits) => Message[];

export interface ProtocolBase {
  /** Further headers that its servers need. The host's own win. */
  headers?: Record<string, string>;
  /** The files that its provider reads, as for a file input. Others are refused, unless the host has set `accept`. */
  fileTypes?: string;
  /** Whether a request can carry this file. One that it cannot is refused, whatever `accept` says. */
  carries?(file: Attachment): boolean;
  /** Whether a frame can only be of this protocol. */
  recognises?(frame: JsonObject): boolean;
  /** Reads a history that was kept in this protocol's form. Throws a `TypeError` that names what it cannot read. */
  importMessages?(messages: JsonObject[], limits: Limits): Message[];
}

/** A wire format with one response to each request. It does no I/O. */
export interface Protocol<D extends Decoder | FrameDecoder = Decoder> extends ProtocolBase {
  /** The `Accept` header. `text/event-stream` by default. */
  accept?: string;
  encode(request: AgentRequest): JsonObject;
  createDecoder(request: AgentRequest, limits: Limits): D;
  /** For a protocol in which the decision on an approval is a request of its own. */
  encodeAnswer?(request: AgentRequest, call: ToolPart): JsonObject;
}

/** A protocol that holds a connection open or makes several requests. */
export interface DuplexProtocol extends ProtocolBase {
  /** Called for a conversation's first request, and again after the link has ended. */
  connect(link: Link): AgentConnection;
}

/** How a built-in protocol loads the code that most turns do not need. */
interface LoadsOnNeed {
  /** What to wait for before a request is encoded, or its decoder made. */
  loadFor?(request: AgentRequest): Promise<unknown> | undefined;
  /** What to wait for before a frame with this text is decoded. */
  loadForFrame?(text: string, signal: AbortSignal): Promise<unknown> | undefined;
}

export type RequestProtocol = Protocol<Decoder | FrameDecoder> & LoadsOnNeed;
export type AnyProtocol = RequestProtocol | DuplexProtocol;
