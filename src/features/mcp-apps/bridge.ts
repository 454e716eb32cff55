import {
  asRecord,
  asString,
  describeThrown,
  type Json,
  type JsonObject,
  type Limits,
  parseIfJson,
} from '../../toolkit/core.js';
import type { Sign } from './documents.js';

/** Serves a request or a notification. What it throws goes back as an error. */
export type Handler = (params: JsonObject, signal: AbortSignal) => unknown;

export interface BridgeHost {
  handlers: ReadonlyMap<string, Handler>;
  limits: Limits;
  onSign(sign: Sign): void;
  /** The app sends far more than any app needs. */
  onFlood(): void;
}

const MAX_MESSAGES_PER_SECOND = 2000;
const METHOD_NOT_FOUND = -32601;
const REFUSED = -32000;

/** Counts what is used in each second. */
export class Rate {
  #used = 0;
  #since = 0;

  constructor(private readonly limit: number) {}

  allows(amount = 1): boolean {
    const now = performance.now();
    if (now - this.#since > 1000) [this.#used, this.#since] = [0, now];
    return (this.#used += amount) <= this.limit;
  }
}

/** JSON-RPC with one app, over the port of its outer frame. */
export class Bridge {
  readonly #served = new Map<Json | undefined, AbortController>();
  readonly #awaited = new Map<Json | undefined, () => void>();
  readonly #closer = new AbortController();
  #lastId = 0;

  constructor(
    private readonly port: MessagePort,
    private readonly host: BridgeHost,
  ) {
    const [count, size] = [new Rate(MAX_MESSAGES_PER_SECOND), new Rate(host.limits.eventSize)];
    port.onmessage = ({ data }: MessageEvent<string | { sign: Sign }>) => {
      const isText = typeof data === 'string';
      if (!count.allows() || (isText && !size.allows(data.length))) host.onFlood();
      else if (isText) this.#receive(asRecord(parseIfJson(data, host.limits.jsonDepth)));
      else host.onSign(data.sign);
    };
  }

  notify(method: string, params: object): void {
    this.#post({ method, params });
  }

  /** Resolves when the app has answered, whatever it says. */
  request(method: string): Promise<void> {
    const id = ++this.#lastId;
    this.#post({ id, method, params: {} });
    return new Promise((resolve) => this.#awaited.set(id, resolve));
  }

  close(): void {
    this.port.close();
    this.port.onmessage = null;
    this.#closer.abort();
  }

  #receive({ jsonrpc, id, method, params }: JsonObject): void {
    if (jsonrpc !== '2.0') return;
    if (method === undefined) this.#awaited.get(id)?.();
    else if (method === 'notifications/cancelled') this.#served.get(asRecord(params).requestId)?.abort();
    else void this.#serve(id, asString(method) ?? '', asRecord(params));
  }

  async #serve(id: Json | undefined, method: string, params: JsonObject): Promise<void> {
    const reply = (fields: object): unknown => id === undefined || this.#post({ id, ...fields });
    const handler = this.host.handlers.get(method);
    if (!handler) return void reply({ error: { code: METHOD_NOT_FOUND, message: 'Method not found' } });
    const controller = new AbortController();
    this.#served.set(id, controller);
    try {
      reply({ result: (await handler(params, AbortSignal.any([controller.signal, this.#closer.signal]))) ?? {} });
    } catch (thrown) {
      reply({ error: { code: REFUSED, message: describeThrown(thrown) } });
    } finally {
      this.#served.delete(id);
    }
  }

  #post(message: object): void {
    this.port.postMessage(JSON.stringify({ jsonrpc: '2.0', ...message }));
  }
}
