// The agent's sessions as a history. An agent takes seconds to start, so the cache answers at once with what this
// browser has shown, and the agent's other sessions join the list when it has named them.
import {
  asRecord,
  asRecords,
  asString,
  type Json,
  type JsonObject,
  Listeners,
  newId,
  sameJson,
  toText,
} from '../../toolkit/core.js';
import {
  type Branch,
  checkPersistScope,
  type HistoryStorage,
  type PersistOptions,
  type ThreadChange,
  type ThreadInfo,
  type ThreadPage,
  threadPreviewOf,
} from '../../toolkit/history.js';
import { openLink } from '../../toolkit/protocols.js';
import { folderOf } from './connection.js';
import { sessionOf } from './content.js';
import { Offer } from './offer.js';
import { Peer } from './peer.js';
import { readReplay } from './replay.js';

const MOST_PAGES = 20;
/** The start of the id of an empty conversation, which no list shows. It marks a session as deleted here. */
const DELETED = 'deleted:';

const sessionIdsIn = ({ messages, branches = [] }: Pick<Branch, 'messages' | 'branches'>): string[] => [
  ...messages.flatMap((message) => sessionOf(message)?.sessionId ?? []),
  ...branches.flatMap(sessionIdsIn),
];

const infoOf = ({ sessionId, title, updatedAt }: JsonObject): ThreadInfo => ({
  id: toText(sessionId),
  title: asString(title) || undefined,
  updatedAt: Date.parse(toText(updatedAt)) || 0,
});

export class AgentThreads implements HistoryStorage {
  readonly #listeners = new Listeners<[]>();
  #watchers = 0;
  #peer?: Promise<Peer>;
  #listing?: Promise<void>;
  /** The agent's sessions, once it has listed them. */
  #sessions?: JsonObject[];
  /** The sessions in each cached conversation, as of a time. */
  readonly #held = new Map<string, { updatedAt: number; ids: string[] }>();
  readonly #replays = new Map<Json | undefined, JsonObject[]>();
  readonly #loads = new Map<string, Promise<ThreadPage | undefined>>();

  constructor(
    private readonly options: PersistOptions & { cwd?: string },
    private readonly cache: HistoryStorage,
    private readonly scope: string,
  ) {}

  async list(): Promise<ThreadInfo[]> {
    if (this.#watchers) this.#listSoon();
    const sessions = (this.#sessions ?? []).map(infoOf);
    const cached = await this.cache.list();
    const held = new Set(sessions.length ? (await Promise.all(cached.map(this.#heldBy))).flat() : []);
    return [...cached, ...sessions.filter(({ id }) => !held.has(id) && !held.has(DELETED + id))];
  }

  async load(id: string): Promise<ThreadPage | undefined> {
    const cached = await this.cache.load(id);
    if (cached) return cached;
    const loading = this.#loads.get(id) ?? this.#loadFromAgent(id).finally(() => this.#loads.delete(id));
    this.#loads.set(id, loading);
    return loading;
  }

  save(change: ThreadChange): Promise<boolean | undefined> {
    return this.cache.save(change);
  }

  /** The agent keeps its session, which its own program may have begun and still use. */
  async delete(id: string): Promise<void> {
    const cached = await this.cache.load(id);
    for (const sessionId of new Set(cached ? sessionIdsIn(cached) : []).add(id)) {
      const head = { version: 1 as const, id: DELETED + sessionId, state: {}, revision: newId(), length: 0 };
      await this.cache.save({ head: { ...head, updatedAt: Date.now() }, messages: [] });
    }
    await this.cache.delete(id);
  }

  /** The connection stays open for as long as anyone listens. */
  subscribe(listener: (id?: string) => void): () => void {
    const unsubscribe = this.#listeners.add(listener);
    this.#watchers++;
    this.#listSoon();
    return () => {
      unsubscribe();
      this.#watchers--;
      this.#release();
    };
  }

  readonly #heldBy = async ({ id, updatedAt }: ThreadInfo): Promise<string[]> => {
    if (id.startsWith(DELETED)) return [id];
    if (this.#held.get(id)?.updatedAt !== updatedAt) {
      const page = await this.cache.load(id);
      this.#held.set(id, { updatedAt, ids: [id, ...(page ? sessionIdsIn(page) : [])] });
    }
    return this.#held.get(id)?.ids ?? [];
  };

  /** The next message shows the user what is wrong with the agent. */
  #listSoon(): void {
    this.#list().catch((thrown) => console.warn('agent-ui-elements: the agent did not list its sessions.', thrown));
  }

  #list(): Promise<void> {
    const list = async (): Promise<void> => {
      const cwd = folderOf(this.options.cwd);
      const peer = await this.#connect();
      const sessions: JsonObject[] = [];
      let cursor: string | undefined;
      for (let page = 0; peer.has('list') && peer.has('load') && (cursor || !page) && page < MOST_PAGES; page++) {
        const result = await peer.request('session/list', { cwd, ...(cursor && { cursor }) });
        sessions.push(...asRecords(result.sessions));
        cursor = asString(result.nextCursor);
      }
      const isNews = !sameJson(sessions, this.#sessions ?? []);
      this.#sessions = sessions;
      if (isNews) this.#listeners.call();
    };
    return (this.#listing ??= list().finally(() => {
      this.#listing = undefined;
      this.#release();
    }));
  }

  async #loadFromAgent(id: string): Promise<ThreadPage | undefined> {
    if (await this.cache.load(DELETED + id)) return undefined;
    if (!this.#sessions) await this.#list();
    const listed = this.#sessions?.find(({ sessionId }) => sessionId === id);
    if (!listed) return undefined;
    const session = { sessionId: id, cwd: asString(listed.cwd) ?? folderOf(this.options.cwd) };
    const [updates, offer]: [JsonObject[], Offer] = [[], new Offer()];
    this.#replays.set(id, updates);
    try {
      offer.read(await (await this.#connect()).request('session/load', { ...session, mcpServers: [] }));
    } finally {
      this.#replays.delete(id);
      this.#release();
    }
    const info = infoOf(listed);
    const messages = readReplay(updates, session, info.updatedAt);
    const content = { state: { acp: offer.state }, preview: threadPreviewOf(messages), length: messages.length };
    const head = { ...info, ...content, version: 1 as const, revision: newId() };
    await this.cache.save({ head, base: null, messages: messages.map((message, index) => ({ index, message })) });
    return this.cache.load(id);
  }

  async #connect(): Promise<Peer> {
    checkPersistScope(this.options, this.scope);
    const known = this.#peer;
    const peer = await known?.catch(() => undefined);
    if (peer && !peer.isClosed) return peer;
    if (this.#peer && this.#peer !== known) return this.#peer;
    return (this.#peer = Peer.open(openLink(this.options), ({ method, params }) => {
      if (method === 'session/update') this.#replays.get(params.sessionId)?.push(asRecord(params.update));
      return false;
    }));
  }

  #release(): void {
    if (this.#watchers || this.#listing || this.#replays.size) return;
    this.#peer?.then(
      (peer) => peer.close(),
      () => undefined,
    );
    this.#peer = undefined;
  }
}
