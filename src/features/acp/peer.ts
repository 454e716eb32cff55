// JSON-RPC in both directions on one socket. Each side numbers its own requests.
import {
  agentError,
  asRecord,
  asString,
  Failure,
  isRecord,
  type Json,
  type JsonObject,
  ownError,
  toText,
} from '../../toolkit/core.js';
import type { Link } from '../../toolkit/protocols.js';
import { acpError } from './strings.js';

const VERSION = 1;
const AUTH_REQUIRED = -32000;
const METHOD_NOT_FOUND = { code: -32601, message: 'Method not found' };
export const PERMISSION = 'session/request_permission';
export const CANCELLED = { outcome: { outcome: 'cancelled' } };

type Socket = Awaited<ReturnType<Link['socket']>>;

/** A request of the agent's, or without an `id` a notification. */
export interface Incoming {
  id?: Json;
  method: string;
  params: JsonObject;
}

/** Says whether it will answer the request. Any other is turned down. */
type Listener = (incoming: Incoming) => boolean;

/** The agent answered with an error, and the connection is still good. */
export class Refusal extends Failure {}

function failureOf({ code, message, data }: JsonObject): Failure {
  // It ends the link, since an agent may read its credentials only when it starts.
  if (code === AUTH_REQUIRED) {
    const error = acpError('acp_auth_required');
    return new Failure({ ...error, message: `${error.message} ${toText(message)}`.trim() });
  }
  // The message is often no more than "Internal error".
  const detail = asString(data) ?? asString(asRecord(data).details ?? asRecord(data).message) ?? '';
  const words = toText(message).includes(detail) ? [message] : [message, detail];
  return new Refusal(agentError(words.filter(asString).join(': '), toText(code)));
}

export class Peer {
  /** The agent's `agentCapabilities`. */
  capabilities: JsonObject = {};
  readonly #waiting = new Map<Json | undefined, { resolve(result: JsonObject): void; reject(thrown: unknown): void }>();
  #lastId = 0;
  #end?: { thrown: unknown };

  private constructor(
    private readonly socket: Socket,
    private readonly listener: Listener,
  ) {
    void this.#read();
  }

  /** Connects, and tells the agent that the page has no files and no terminal for it. */
  static async open(link: Link, listener: Listener): Promise<Peer> {
    const peer = new Peer(await link.socket(), listener);
    try {
      const clientCapabilities = { fs: { readTextFile: false, writeTextFile: false }, terminal: false };
      const result = await peer.request('initialize', { protocolVersion: VERSION, clientCapabilities });
      if (result.protocolVersion !== VERSION) {
        const error = acpError('acp_version', { version: toText(result.protocolVersion) || '?' });
        throw new Failure({ ...error, key: 'wrong_protocol' });
      }
      peer.capabilities = asRecord(result.agentCapabilities);
      return peer;
    } catch (thrown) {
      peer.close();
      throw thrown;
    }
  }

  get isClosed(): boolean {
    return Boolean(this.#end);
  }

  /** Whether the agent has an optional method, such as `list` for `session/list`. */
  has(method: string): boolean {
    const { loadSession, sessionCapabilities } = this.capabilities;
    return Boolean(method === 'load' ? loadSession : asRecord(sessionCapabilities)[method]);
  }

  request(method: string, params: JsonObject): Promise<JsonObject> {
    return new Promise((resolve, reject) => {
      if (this.#end) throw this.#end.thrown;
      const id = ++this.#lastId;
      this.send({ id, method, params });
      this.#waiting.set(id, { resolve, reject });
    });
  }

  send(message: JsonObject): void {
    this.socket.send({ jsonrpc: '2.0', ...message });
  }

  close(): void {
    this.socket.close();
  }

  /** Reads between turns too, so that nothing late is taken for part of the next one. */
  async #read(): Promise<void> {
    try {
      for await (const { data } of this.socket.read()) if (isRecord(data)) this.#receive(data);
      throw new Failure(ownError('cut_off'));
    } catch (thrown) {
      this.#end = { thrown };
      this.close();
      for (const { reject } of this.#waiting.values()) reject(thrown);
    }
  }

  #receive({ id, method, params, result, error }: JsonObject): void {
    if (typeof method === 'string') {
      const isTaken = this.listener({ id, method, params: asRecord(params) });
      if (!isTaken && id !== undefined)
        this.send({ id, ...(method === PERMISSION ? { result: CANCELLED } : { error: METHOD_NOT_FOUND }) });
      return;
    }
    // The agent could not read a request, and cannot say which.
    if (id === null && error) throw failureOf(asRecord(error));
    const waiting = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (error) waiting?.reject(failureOf(asRecord(error)));
    else waiting?.resolve(asRecord(result));
  }
}
