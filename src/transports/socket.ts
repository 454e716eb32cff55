import { describeThrown, Failure, ownError, sizeError } from '../core/errors.js';
import type { Json } from '../core/json/json.js';
import type { Limits } from '../core/limits.js';
import { type RawFrame, framesOf, throwTooLarge, type Watch } from './frames.js';

export const OPEN = 1;
const ORDERLY_CLOSE_CODES = [1000, 1005];
/** What a server sends right after its finishing event, such as `[DONE]` or a close, arrives within this time. */
const DRAIN_MS = 50;

export interface SocketRequest {
  url: string;
  body: Json;
  /** Goes on the socket that the last response came on, if that is still open. */
  continues: boolean;
  limits: Limits;
  WebSocket?: new (url: string) => WebSocket;
}

/** The WebSocket of one turn. It stays open between responses, because an approval's decision is its next message. */
export class TurnSocket {
  #socket?: WebSocket;
  #reading?: WebSocket;

  /** Sends a message if a response is being read, and returns whether it did. */
  sendDuringResponse(body: Json): boolean {
    if (this.#reading?.readyState !== OPEN) return false;
    this.#reading.send(JSON.stringify(body));
    return true;
  }

  /** Sends a request and gives each message as a frame. Leaving the loop keeps the socket; the signal closes it. */
  async *ask(request: SocketRequest, signal: AbortSignal, watch: Watch): AsyncGenerator<RawFrame> {
    if (request.continues && this.#socket) await new Promise((resolve) => setTimeout(resolve, DRAIN_MS));
    signal.throwIfAborted();
    if (!request.continues || this.#socket?.readyState !== OPEN) this.close();
    const socket = (this.#reading = this.#socket ??= createSocket(request.url, request.WebSocket));
    const messages: string[] = [];
    const { eventSize, replySize } = request.limits;
    let received = 0;
    let isSent = false;
    let closed: CloseEvent | undefined;
    let wake = (): void => undefined;
    const send = (): void => {
      isSent = true;
      socket.send(JSON.stringify(request.body));
      // An empty frame tells the reader that the request is on its way.
      messages.push('');
      wake();
    };
    const abort = (): void => {
      socket.close();
      wake();
    };
    socket.onmessage = (event) => {
      const text = textOfMessage(event);
      // A socket cannot be slowed down, so what waits to be read counts too.
      if ((received += text.length) <= replySize) messages.push(text);
      wake();
    };
    socket.onclose = (event) => ((closed = event), wake());
    signal.addEventListener('abort', abort);
    if (socket.readyState === OPEN) send();
    else socket.onopen = send;

    try {
      while (!signal.aborted && (messages.length || !closed)) {
        if (!messages.length && received <= replySize) await watch(new Promise<void>((resolve) => (wake = resolve)));
        for (const text of messages.splice(0)) {
          if (text.length > eventSize) throwTooLarge(eventSize);
          yield* framesOf(text);
        }
        if (!messages.length && received > replySize) throw new Failure(sizeError('reply_too_large', replySize));
      }
    } finally {
      signal.removeEventListener('abort', abort);
      socket.onmessage = null;
      if (this.#reading === socket) this.#reading = undefined;
    }
    if (closed && !isOrderly(closed)) throw closeFailure(closed, isSent);
  }

  /** Closes the socket, unless a response is still being read from it. */
  release(): void {
    if (!this.#reading) this.close();
  }

  close(): void {
    this.#socket?.close();
    this.#socket = this.#reading = undefined;
  }
}

export const textOfMessage = ({ data }: MessageEvent<string | ArrayBuffer>): string =>
  typeof data === 'string' ? data : new TextDecoder().decode(data);

export const isOrderly = ({ code }: CloseEvent): boolean => ORDERLY_CLOSE_CODES.includes(code);

export const closeFailure = ({ code, reason }: CloseEvent, wasOpen: boolean): Failure =>
  new Failure(ownError(wasOpen ? 'cut_off' : 'network', { detail: `${code} ${reason}`.trim() }));

export function createSocket(url: string, WebSocket: SocketRequest['WebSocket'] = globalThis.WebSocket): WebSocket {
  if (!WebSocket) throw new Error('This runtime has no WebSocket. Give one in the "WebSocket" option.');
  try {
    // The close event follows every error, and says more.
    return Object.assign(new WebSocket(url.trim()), { binaryType: 'arraybuffer', onerror: () => undefined });
  } catch (thrown) {
    throw new Failure(ownError('network', { detail: describeThrown(thrown) }));
  }
}
