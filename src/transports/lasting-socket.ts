import { Failure, ownError, sizeError } from '../core/errors.js';
import type { Limits } from '../core/limits.js';
import { framesOf, type RawFrame, throwTooLarge } from './frames.js';
import { closeFailure, createSocket, isOrderly, OPEN, type SocketRequest, textOfMessage } from './socket.js';

/** However short a message is, it takes room to keep. */
const MIN_MESSAGE_SIZE = 128;

/** A WebSocket that stays open across turns. Messages wait in a queue until they are read. */
export class LastingSocket {
  /** Rejects if the socket closes first. */
  readonly opened: Promise<void>;
  readonly #socket: WebSocket;
  readonly #queue: string[] = [];
  #queuedSize = 0;
  #end?: { failure?: Failure };
  #wake?: () => void;

  constructor(
    url: string,
    WebSocket: SocketRequest['WebSocket'],
    private readonly limits: Limits,
    onEnd: () => void,
  ) {
    const socket = (this.#socket = createSocket(url, WebSocket));
    const end = (failure?: Failure): void => {
      if (this.#end) return;
      this.#end = { failure };
      onEnd();
      this.#wake?.();
    };
    this.opened = new Promise((resolve, reject) => {
      socket.onopen = () => resolve();
      socket.onclose = (event) => {
        reject(closeFailure(event, false));
        end(isOrderly(event) ? undefined : closeFailure(event, true));
      };
    });
    socket.onmessage = (event) => {
      const text = textOfMessage(event);
      // A socket cannot be slowed down, so the queue has a limit of its own.
      if ((this.#queuedSize += sizeOf(text)) > limits.replySize) {
        socket.onmessage = null;
        end(new Failure(sizeError('reply_too_large', limits.replySize)));
        return socket.close();
      }
      this.#queue.push(text);
      this.#wake?.();
    };
  }

  async *frames(): AsyncGenerator<RawFrame> {
    while (this.#queue.length || !this.#end) {
      if (!this.#queue.length) await new Promise<void>((resolve) => (this.#wake = resolve));
      for (const text of this.#queue.splice(0)) {
        this.#queuedSize -= sizeOf(text);
        if (text.length > this.limits.eventSize) throwTooLarge(this.limits.eventSize);
        yield* framesOf(text);
      }
    }
    if (this.#end.failure) throw this.#end.failure;
  }

  send(text: string): void {
    if (this.#socket.readyState !== OPEN) throw new Failure(ownError('network', { detail: 'The socket is closed.' }));
    this.#socket.send(text);
  }

  close(): void {
    this.#end ??= {};
    this.#socket.close();
    this.#wake?.();
  }
}

const sizeOf = ({ length }: string): number => Math.max(length, MIN_MESSAGE_SIZE);
