import { type AgentError, asRecords, asString, newId } from '../../../toolkit/core.js';
import type { Session } from '../../../toolkit/ui.js';
import { keepIds } from '../mention-ids.js';
import type { Attachment, Context } from '../composer.js';
import { Shelf } from '../shelf.js';

export interface Queued {
  id: string;
  /** Names the lock that the sending tab holds. Messages that wait together have the same. */
  lock: string;
  text: string;
  /** One that was too large to store has no `url` after a reload. */
  files: Attachment[];
  /** Why its files were refused. */
  error?: AgentError;
}

const isInline = ({ url }: Attachment): boolean => url.startsWith('data:');

/** The messages that wait for a run to end. Each run that completes in this page sends the next one. */
export class Queue {
  /** The message that is being edited. The queue stops at it. */
  editing?: { id: string; text: string };
  readonly #shelf: Shelf<Queued>;
  /** The files that were queued in this page, which storage may have had no room for. */
  readonly #files = new Map<string, Attachment[]>();
  /** The last run completed while messages waited, and none has gone since. */
  #isDue = false;
  #isDraining = false;
  /** The sends that have not ended. One may wait for code or storage before its run starts. */
  #sending = 0;
  /** Storage had no room for the last change, or for its files. */
  #isRefused = false;

  constructor(
    public session: Session,
    private readonly viewState: Context['viewState'],
  ) {
    const { store } = session;
    this.#shelf = new Shelf<Queued>(store, viewState, {
      key: 'queue',
      read: ({ id, lock, text, files }) => {
        if (typeof id !== 'string' || typeof text !== 'string') return undefined;
        const stored = asRecords(files).map(({ mediaType, url, name }) => ({
          mediaType: asString(mediaType) ?? '',
          url: asString(url) ?? '',
          name: asString(name),
        }));
        return { id, lock: asString(lock) ?? id, text, files: this.#files.get(id) ?? stored };
      },
    });
    store.onEvent((event) => {
      if (event.type !== 'run-start' && event.type !== 'run-end' && event.type !== 'restore') return;
      const isCompleted = event.type === 'run-end' && event.status === 'completed';
      this.#isDue = isCompleted && !store.getSnapshot().waiting.length && this.items.length > 0;
      // The run's own listeners hear of its end first.
      queueMicrotask(() => void this.#drain());
    });
  }

  get items(): readonly Queued[] {
    return this.#shelf.items;
  }

  get isOn(): boolean {
    return /queue/i.test(`${this.session.whileRunning}`);
  }

  /** A message that was sent now would stop a run, cancel an approval or pass those that are about to go. */
  get isBusy(): boolean {
    const { running, waiting } = this.session.store.getSnapshot();
    return running || waiting.length > 0 || this.#sending > 0 || (this.#isDraining && this.#isDue);
  }

  /** Nothing will be sent until the user does something. */
  get isHeld(): boolean {
    const { running, waiting } = this.session.store.getSnapshot();
    return waiting.length > 0 || !(running || this.#isDraining);
  }

  /** A reload would lose some of it, although the conversation is stored. */
  get isUnsaved(): boolean {
    return this.#isRefused && this.items.length > 0;
  }

  /** Another tab may have changed it. */
  refresh(): void {
    this.#shelf.refresh();
  }

  /** Sends a message, or queues it if the session is busy and asks for that. */
  submit(text: string, files: Attachment[]): void {
    const { threads } = this.session;
    if (!this.isOn || !this.isBusy) return void this.#send(text, files);
    // The run that it waits for is in the conversation that is opening.
    if (threads.opening) return void threads.opening.then(() => this.submit(text, files));
    const id = newId();
    this.#files.set(id, files);
    this.#change((items) => [...items, { id, lock: items[0]?.lock ?? id, text, files }]);
  }

  remove(id: string): void {
    this.#files.delete(id);
    this.#change((items) => items.filter((item) => item.id !== id));
  }

  /** Ends the edit. With `isSaved`, its text replaces the message's, unless that would leave nothing to send. */
  endEdit(isSaved: boolean): void {
    const { id, text = '' } = this.editing ?? {};
    const isReplaced = (item: Queued): unknown => isSaved && item.id === id && (text.trim() || item.files.length);
    this.editing = undefined;
    this.#change((items) =>
      items.map((item) => (isReplaced(item) ? { ...item, text: keepIds(text.trimEnd(), item.text) } : item)),
    );
  }

  /** Sends one at once, which stops any live run. Nothing happens if another tab has taken it. */
  async sendNow(id: string): Promise<void> {
    this.refresh();
    const item = this.items.find((item) => item.id === id);
    if (!item) return this.viewState.notify();
    const { store } = this.session;
    const { thread } = this.viewState;
    const last = store.getSnapshot().history.at(-1);
    this.#isDue = false;
    this.remove(id);
    const { error } = await this.#send(
      item.text,
      item.files.filter(({ url }) => url),
    );
    // A message whose files are refused never reaches the conversation.
    if (error && thread === this.viewState.thread && last === store.getSnapshot().history.at(-1))
      this.#change((items) => [{ ...item, error }, ...items]);
  }

  async #send(text: string, files: Attachment[]): Promise<{ error?: AgentError }> {
    this.#sending++;
    try {
      return (await this.session.send(text, { files })) ?? {};
    } finally {
      this.#sending--;
    }
  }

  #change(change: (items: readonly Queued[]) => Queued[]): void {
    this.refresh();
    const items = change(this.items);
    const lean = items.map((item) => ({
      ...item,
      files: item.files.map((file) => (isInline(file) ? { ...file, url: '' } : file)),
    }));
    this.#isRefused = !this.#shelf.set(items, lean);
    this.viewState.notify();
    void this.#drain();
  }

  /** The first message, if it is its turn. One that has lost a file, or was refused, waits for the user. */
  get #next(): Queued | undefined {
    if (!this.#isDue || this.session.status !== 'idle') return undefined;
    this.refresh();
    const [next] = this.items;
    return next?.id === this.editing?.id || next?.error || next?.files.some(({ url }) => !url) ? undefined : next;
  }

  /** Two tabs may see one run end, so the one that gets the lock sends all that waits. */
  async #drain(): Promise<void> {
    const first = !this.#isDraining && this.#next;
    if (!first) return;
    const sendAll = async (lock: unknown): Promise<void> => {
      if (!lock) this.#isDue = false;
      for (let next; (next = this.#next);) await this.sendNow(next.id);
    };
    this.#isDraining = true;
    try {
      await navigator.locks.request(`agent-ui-elements:queue:${first.lock}`, { ifAvailable: true }, sendAll);
    } catch {
      // A page that is not secure has no locks, and a sandboxed frame is refused them.
      await sendAll(true);
    }
    this.#isDraining = false;
    this.viewState.notify();
    return this.#drain();
  }
}
