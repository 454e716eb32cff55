import { Failure, ownError } from '../../core/errors.js';
import { type Json, type JsonObject } from '../../core/json/json.js';
import type { Limits } from '../../core/limits.js';
import type { AgentStore } from '../../core/store/store.js';
import { type Tap, taps } from '../../core/store/tap.js';
import type { Frame, FrameStream, Link } from '../../protocols/duplex.js';
import { type RawFrame, readText, throwTooLarge, type Watch } from '../../transports/frames.js';
import { LastingSocket } from '../../transports/lasting-socket.js';
import type { ClientOptions } from '../options.js';
import { frameStream, untilAborted } from './frame-stream.js';
import { fetchOk, framesIn, hostFieldsOf } from './http-request.js';
import { parseFrame } from './response-reader.js';
import { ResponseSize } from './response-size.js';

type HostFields = Awaited<ReturnType<typeof hostFieldsOf>>;
type LinkInit = Parameters<Link['request']>[1];

/** `ws:` and `http:` on one host and port are the same server. */
const originOf = (url: URL): string => `${url.protocol.replace('ws', 'http')}//${url.host}`;

/** Does the I/O of a duplex protocol, with the host's settings and the store's limits. */
export class ClientLink {
  /** What the protocol gets. */
  readonly link: Link;
  /** Counts the present run's frames. */
  size: ResponseSize;
  /** The stall watch of the present run. */
  watch?: Watch;
  /** Set when the server has closed a socket, so the next run needs a new link. */
  isBroken = false;
  /** Set when the conversation has gone, so that its last frames are not recorded with the next one. */
  isMuted = false;
  readonly #controller = new AbortController();
  readonly #src: URL;
  readonly #givenSrc?: string;
  /** The host's settings as they last were for this agent. */
  #host: HostFields = {};

  constructor(
    private readonly options: ClientOptions,
    private readonly store: AgentStore,
    private readonly protocolHeaders: Record<string, string> | undefined,
  ) {
    this.#src = new URL(options.src ?? '', options.baseURI);
    this.#givenSrc = options.src;
    this.size = new ResponseSize(store.limits.replySize);
    this.link = {
      src: new URL(this.#src),
      get limits(): Limits {
        return store.limits;
      },
      signal: this.#controller.signal,
      request: (url, init) => this.#request(url, init),
      stream: (url, init) => this.#stream(url, init),
      socket: (url = this.#src) => this.#socket(url),
    };
  }

  end(): void {
    this.#controller.abort();
  }

  async #request(url: string | URL, init: LinkInit): Promise<Json | undefined> {
    const signal = this.#signalWith(init?.signal);
    const response = await this.#fetch(url, 'application/json', init, signal);
    const { eventSize } = this.store.limits;
    let text = '';
    for await (const piece of readText(response, signal, this.#noteActivity))
      if ((text += piece).length > eventSize) throwTooLarge(eventSize);
    signal.throwIfAborted();
    return text ? this.#receive({ data: text.trimStart(), kind: 'whole' }).data : undefined;
  }

  async #stream(url: string | URL, init: LinkInit): Promise<FrameStream> {
    const closer = new AbortController();
    const signal = this.#signalWith(init?.signal, closer.signal);
    const response = await this.#fetch(url, 'text/event-stream', init, signal);
    const frames = framesIn(response, { store: this.store, signal, watch: this.#noteActivity });
    return { read: frameStream(frames, signal, (frame) => this.#receive(frame)), close: () => closer.abort() };
  }

  async #socket(path: string | URL): ReturnType<Link['socket']> {
    const url = new URL(path, this.#src);
    // A browser sends cookies with every WebSocket handshake.
    if (originOf(url) !== originOf(this.#src))
      throw new Failure({
        ...ownError('bad_request', { detail: `${url.origin} is not the origin of "src".` }),
        key: 'no_agent',
      });
    url.protocol = url.protocol.replace('http', 'ws');
    const closer = new AbortController();
    const signal = this.#signalWith(closer.signal);
    signal.throwIfAborted();
    const socket = new LastingSocket(url.href, this.options.WebSocket, this.store.limits, () => (this.isBroken = true));
    signal.addEventListener('abort', () => socket.close());
    await this.#noteActivity(untilAborted(socket.opened, signal));
    return {
      read: frameStream(socket.frames(), signal, (frame) => this.#receive(frame)),
      close: () => closer.abort(),
      send: (message: JsonObject) => {
        socket.send(JSON.stringify(message));
        for (const tap of this.#taps) tap.request(url.href, message);
      },
    };
  }

  async #fetch(path: string | URL, Accept: string, init: LinkInit, signal: AbortSignal): Promise<Response> {
    const { method, body, headers } = init ?? {};
    const url = new URL(path, this.#src);
    url.protocol = url.protocol.replace('ws', 'http');
    // After a change of `src`, the settings hold another agent's token.
    if (this.options.src === this.#givenSrc) this.#host = await hostFieldsOf(this.options);
    // The URL may be the server's choice. The host's `fetch` stays out of it too, since that may add a token.
    const host: HostFields = originOf(url) === originOf(this.#src) ? this.#host : { credentials: 'omit' };
    // A redirect would take the token along, and a page cannot see where to.
    const redirect = host.headers || host.fetch || host.credentials === 'include' ? 'error' : undefined;
    const defaults = { Accept, ...this.protocolHeaders, ...headers };
    signal.throwIfAborted();
    for (const tap of this.#taps) tap.request(url.href, body ?? {});
    const context = { store: this.store, signal, watch: this.#noteActivity };
    return fetchOk({ url: url.href, method, body, defaults, redirect, ...host }, context);
  }

  #receive(frame: RawFrame): Frame {
    void this.watch?.(Promise.resolve());
    this.size.addFrame(frame);
    for (const tap of this.#taps) tap.frame(frame, []);
    if (frame.kind === 'whole' && frame.data.startsWith('<')) throw new Failure(ownError('html_reply'));
    return parseFrame(frame, this.store.limits.jsonDepth);
  }

  /** The run as a whole is what is watched. Any byte from the server starts its wait anew. */
  readonly #noteActivity: Watch = (waiting) => waiting.finally(() => void this.watch?.(Promise.resolve()));

  #signalWith(...signals: (AbortSignal | undefined)[]): AbortSignal {
    return AbortSignal.any([this.#controller.signal, ...signals.filter((signal) => signal !== undefined)]);
  }

  get #taps(): Iterable<Tap> {
    return (!this.isMuted && taps.get(this.store)) || [];
  }
}
