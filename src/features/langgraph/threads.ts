// The server's threads as a session's history. The server says which there are, and what was said in them. The cache
// has each as this browser last showed it, with what no checkpoint holds: versions, subagents, a run's bookmark.
import {
  asRecord,
  asRecords,
  asString,
  type JsonObject,
  type Message,
  newId,
  partsIn,
  sameJson,
  toText,
} from '../../toolkit/core.js';
import {
  checkPersistScope,
  type HistoryStorage,
  type PersistOptions,
  type ThreadChange,
  type ThreadInfo,
  type ThreadPage,
  threadPreviewOf,
} from '../../toolkit/history.js';
import { openLink } from '../../toolkit/protocols.js';
import { messagesIn, sharedIn, textIn } from './content.js';
import { readThread } from './read-thread.js';
import { ifMissing, interruptsIn, Server, Thread } from './server.js';
import { readMessages } from './transcript.js';
import { messagesOf } from './versions.js';

const PAGE = 100;
const MOST_LISTED = 1_000;
/** A thread that another client began has no name until its state is read, which takes a request. */
const MOST_PREVIEWS = 30;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

const labelsOf = ({ title = '', preview = '', pinned = false }: Partial<ThreadInfo>): JsonObject => ({
  title,
  preview,
  pinned,
});

function infoOf({ thread_id: id, updated_at: updatedAt, metadata }: JsonObject): ThreadInfo {
  const { title, preview, pinned } = asRecord(metadata);
  return {
    id: toText(id),
    title: asString(title) || undefined,
    preview: asString(preview) || undefined,
    pinned: pinned === true || undefined,
    updatedAt: Date.parse(toText(updatedAt)) || 0,
  };
}

/** Whether a page has the thread's last message, in some version, and asks what the thread asks. */
function isCurrent(page: ThreadPage, state: JsonObject, maxDepth: number): boolean {
  const known = messagesOf(page);
  const last = readMessages(messagesIn(state.values), maxDepth).at(-1);
  const asked = new Set(
    partsIn(known).map((part) =>
      part.type === 'tool' ? part.approval?.wire?.review : part.type === 'question' && part.id,
    ),
  );
  // A run goes on when its conversation is left, so the server may have the rest of what shows as stopped.
  const isLast = ({ id, status, parts }: Message): boolean =>
    id === last?.id && (status === 'completed' || textIn(parts) === textIn(last.parts));
  return (!last || known.some(isLast)) && interruptsIn(state).every(({ id }) => asked.has(id));
}

export class ServerThreads implements HistoryStorage {
  /** What the server is known to have of each thread's labels. */
  readonly #labels = new Map<string, JsonObject>();
  readonly #previews = new Map<string, string | undefined>();
  #owner?: JsonObject;

  constructor(
    private readonly options: PersistOptions,
    private readonly cache: HistoryStorage,
    private readonly scope: string,
  ) {}

  async list(): Promise<ThreadInfo[]> {
    const query = {
      metadata: await this.#ownerFields(),
      select: ['thread_id', 'updated_at', 'metadata'],
      sort_by: 'updated_at',
      sort_order: 'desc',
      limit: PAGE,
    };
    const server = this.#server;
    const infos: ThreadInfo[] = [];
    for (let offset = 0; offset === infos.length && offset < MOST_LISTED; offset += PAGE) {
      const found = await server.link.request(server.url('threads/search'), { body: { ...query, offset } });
      infos.push(...asRecords(found).map(infoOf));
    }
    const unnamed = infos.filter(({ title, preview }) => !title && !preview);
    await Promise.allSettled(unnamed.slice(0, MOST_PREVIEWS).map(({ id }) => this.#readPreview(id)));
    return infos.map((info) => ({ ...info, preview: info.preview ?? this.#previews.get(info.id) }));
  }

  async load(id: string): Promise<ThreadPage | undefined> {
    const thread = new Thread(this.#server, id);
    const cached = await this.cache.load(id);
    const [found, state] = await Promise.all([thread.request('').catch(ifMissing), thread.state()]);
    if (!found) return void (await this.cache.delete(id));
    const info = infoOf(asRecord(found));
    this.#labels.set(id, labelsOf(info));
    // A response that was arriving is read again from its bookmark.
    const isKept = cached && (cached.head.live || isCurrent(cached, state, thread.link.limits.jsonDepth));
    const { title, pinned } = info;
    if (isKept && cached.head.title === title && cached.head.pinned === pinned) return cached;

    const messages = isKept ? cached.messages : await readThread(thread, state, cached?.messages ?? []);
    const content = isKept
      ? cached.head
      : { ...info, preview: threadPreviewOf(messages), state: sharedIn(state.values) };
    const head = { ...content, version: 1 as const, title, pinned, revision: newId(), length: messages.length };
    const ids = new Set(messages.map((message) => message.id));
    const branches = cached?.branches?.filter(({ messageId }) => ids.has(messageId)) ?? [];
    const base = cached?.head.revision ?? null;
    const change = { head, base, branches, messages: messages.map((message, index) => ({ index, message })) };
    return (await this.cache.save(change)) === false ? this.cache.load(id) : { head, start: 0, messages, branches };
  }

  async save(change: ThreadChange): Promise<boolean | undefined> {
    const { head, base } = change;
    const labels = labelsOf(head);
    if (!base) {
      const server = this.#server;
      const body = {
        thread_id: head.id,
        if_exists: 'do_nothing',
        metadata: { ...(await this.#ownerFields()), ...labels },
      };
      const made = await server.link.request(server.url('threads'), { body });
      this.#labels.set(head.id, labelsOf(infoOf(asRecord(made))));
    }
    if ((await this.cache.save(change)) === false) return false;
    if (!sameJson(labels, this.#labels.get(head.id))) {
      const thread = new Thread(this.#server, head.id);
      await thread.request('', { method: 'PATCH', body: { metadata: labels } }).catch(ifMissing);
      this.#labels.set(head.id, labels);
    }
    return true;
  }

  async delete(id: string): Promise<void> {
    const thread = new Thread(this.#server, id);
    await thread.cancelRuns();
    await thread.request('', { method: 'DELETE' }).catch(ifMissing);
    await this.cache.delete(id);
  }

  /** Each gets a link of its own, since a link limits all that it reads together. */
  get #server(): Server {
    checkPersistScope(this.options, this.scope);
    return new Server(openLink(this.options));
  }

  /** The metadata that this history's threads have. The server itself gives a thread its graph or assistant. */
  async #ownerFields(): Promise<JsonObject> {
    const key = String(this.options.persistKey ?? '');
    if (this.#owner) return this.#owner;
    const name = await this.#server.assistant();
    return (this.#owner = { [UUID.test(name) ? 'assistant_id' : 'graph_id']: name, ...(key && { persist_key: key }) });
  }

  async #readPreview(id: string): Promise<void> {
    if (this.#previews.has(id)) return;
    const thread = new Thread(this.#server, id);
    const messages = readMessages(messagesIn((await thread.state()).values), thread.link.limits.jsonDepth);
    if (messages.length) this.#previews.set(id, threadPreviewOf(messages));
  }
}
