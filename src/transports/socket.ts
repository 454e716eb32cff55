import { describeThrown, Failure, ownError, sizeError } from '../core/errors.js';
import type { Json } from '../core/json/json.js';
import type { Limits } from '../core/limits.js';
import { type Frame, framesOf, refuseSize, type Watch } from './frames.js';

const OPEN = 1;
const ORDERLY_CLOSE_CODES = [1000, 1005];
/** What a server sends right after its finishing event, such as `[DONE]` or a close, arrives within this time. */
const DRAIN_MS = 50;

export const isSocketUrl = (src: string): boolean => /^\s*wss?:/i.test(src);

export interface SocketRequest {
  url: string;
  body: Json;
  /** Goes on the socket that the last reply came on, if that is still open. */
  continues: boolean;
  limits: Limits;
  WebSocket?: new (url: string) => WebSocket;
}

/** The WebSocket of one turn. It stays open between replies, because an approval's answer is its next message. */
export class SocketLine {
  #socket?: WebSocket;
  #reading?: WebSocket;

  /** Sends beside a reply that is being read, and says whether there was one. */
  interject(body: Json): boolean {
    if (this.#reading?.readyState !== OPEN) return false;
    this.#reading.send(JSON.stringify(body));
    return true;
  }

  /** Sends a request and gives each message as a frame. Leaving the loop keeps the socket; the signal closes it. */
  async *ask(request: SocketRequest, signal: AbortSignal, watch: Watch): AsyncGenerator<Frame> {
    if (request.continues && this.#socket) await new Promise((resolve) => setTimeout(resolve, DRAIN_MS));
    signal.throwIfAborted();
    if (!request.continues || this.#socket?.readyState !== OPEN) this.close();
    const socket = (this.#reading = this.#socket ??= open(request));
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
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      const text = typeof data === 'string' ? data : new TextDecoder().decode(data);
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
          if (text.length > eventSize) refuseSize(eventSize);
          yield* framesOf(text);
        }
        if (!messages.length && received > replySize) throw new Failure(sizeError('reply_too_large', replySize));
      }
    } finally {
      signal.removeEventListener('abort', abort);
      socket.onmessage = null;
      if (this.#reading === socket) this.#reading = undefined;
    }
    if (!closed || ORDERLY_CLOSE_CODES.includes(closed.code)) return;
    throw new Failure(ownError(isSent ? 'cut_off' : 'network', { detail: `${closed.code} ${closed.reason}`.trim() }));
  }

  /** Closes the socket, unless a reply is still being read from it. */
  release(): void {
    if (!this.#reading) this.close();
  }

  close(): void {
    this.#socket?.close();
    this.#socket = this.#reading = undefined;
  }
}

function open({ url, WebSocket = globalThis.WebSocket }: SocketRequest): WebSocket {
  if (!WebSocket) throw new Error('This runtime has no WebSocket. Give one in the "WebSocket" option.');
  try {
    // The close event follows every error, and says more.
    return Object.assign(new WebSocket(url.trim()), { binaryType: 'arraybuffer', onerror: () => undefined });
  } catch (thrown) {
    throw new Failure(ownError('network', { detail: describeThrown(thrown) }));
  }
}
