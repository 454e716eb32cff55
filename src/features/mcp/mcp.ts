import type { AppServer, McpHost } from '../../toolkit/tools.js';
import { Account } from './account.js';
import { explain } from './errors.js';
import { Session } from './session.js';
import { reportCallback } from './sign-in-window.js';
import { type Call, toPageTools } from './tools.js';

/** The pauses before each try to connect again, once a server's notifications have broken off. */
const PAUSES_MS = [500, 2000, 5000, 15_000];
/** A server that announces a change with every listing must not keep the page listing at full speed. */
const RELIST_PAUSE_MS = 100;

function throwExplained(thrown: unknown): never {
  throw explain(thrown);
}

/** Keeps the host supplied with one server's tools, through as many sessions as that takes. */
class ServerConnection {
  #current?: { session: Session; opened: Promise<void> };
  #isListing = false;
  #isStale = false;
  #timer?: ReturnType<typeof setTimeout>;
  #recoveries = 0;
  #openedAt = 0;
  /** Only a browser has a window to sign in with. */
  readonly #account?: Account;

  constructor(private readonly host: McpHost) {
    if (globalThis.document) this.#account = new Account(host, () => this.#reconnect());
    host.signal.addEventListener('abort', () => {
      clearTimeout(this.#timer);
      void this.#current?.session.close();
      this.#current = undefined;
    });
  }

  /** One listing runs at a time, so an older list never replaces a newer. */
  async list(isRecovering = false): Promise<void> {
    this.#isStale = true;
    if (this.#isListing) return;
    this.#isListing = true;
    try {
      while (this.#isStale) {
        this.#isStale = false;
        const [tools, name] = await this.#withSession(
          async (session) => [await session.listTools(), session.name] as const,
        );
        this.host.onTools(toPageTools(tools, this.host, this.#call, this.#request), name);
        if (this.#isStale) await new Promise((resolve) => setTimeout(resolve, RELIST_PAUSE_MS));
      }
    } catch (thrown) {
      if (isRecovering && this.#recoveries < PAUSES_MS.length) this.#recover();
      else this.host.onError(explain(thrown));
    } finally {
      this.#isListing = false;
    }
  }

  readonly #call: Call = (tool, input, context) =>
    this.#withSession((session) => session.call(tool, input, context)).catch(throwExplained);

  readonly #request: AppServer['request'] = (...request) =>
    this.#withSession((session) => session.request(...request)).catch(throwExplained);

  /** A request is repeated only if the server refused it for a lost session, so no tool runs twice. */
  async #withSession<T>(action: (session: Session) => Promise<T>): Promise<T> {
    for (let isRepeat = false; ; isRepeat = true) {
      this.host.signal.throwIfAborted();
      const { session, opened } = (this.#current ??= this.#open());
      try {
        return await session.hold(opened.then(() => action(session)));
      } catch (thrown) {
        if (isRepeat || !session.isLostBy(thrown)) throw thrown;
        this.#leave(session);
      }
    }
  }

  #open(): { session: Session; opened: Promise<void> } {
    const session: Session = new Session(
      this.host,
      {
        onChange: () => void (this.#current?.session === session && this.list()),
        onNotificationsLost: () => {
          if (!this.#leave(session)) return;
          // A server that drops each stream at once gets the longest pause; one whose stream had lasted, the shortest.
          const hasLasted = Date.now() - this.#openedAt > Math.max(...PAUSES_MS);
          this.#recoveries = hasLasted ? 0 : Math.min(this.#recoveries, PAUSES_MS.length - 1);
          this.#recover();
        },
      },
      this.#account,
    );
    const opened = session.open().then(
      () => {
        this.#openedAt = Date.now();
        // The server may have come back with other tools.
        if (!this.#isListing) void this.list();
      },
      (thrown: unknown) => {
        this.#leave(session);
        throw thrown;
      },
    );
    return { session, opened };
  }

  #leave(session: Session): boolean {
    if (this.#current?.session !== session) return false;
    this.#current = undefined;
    void session.retire();
    return true;
  }

  /** A session belongs to whoever opened it. It resolves once the old one has ended. */
  async #reconnect(): Promise<void> {
    const closed = this.#current?.session.retire();
    this.#current = undefined;
    void this.list();
    await closed;
  }

  #recover(): void {
    clearTimeout(this.#timer);
    if (!this.host.signal.aborted) this.#timer = setTimeout(() => void this.list(true), PAUSES_MS[this.#recoveries++]);
  }
}

export { withRecentImages } from './images.js';

export function connect(host: McpHost): void {
  if (globalThis.document) reportCallback();
  void new ServerConnection(host).list();
}
