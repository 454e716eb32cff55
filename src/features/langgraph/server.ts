// The REST endpoints of a LangGraph server.
import { asRecord, asRecords, Failure, type Json, type JsonObject, ownError, toText } from '../../toolkit/core.js';
import type { Link } from '../../toolkit/protocols.js';

/** What LangGraph's templates call their graph. */
const USUAL_GRAPH = 'agent';
const HISTORY_PAGE = 20;

export const statusOf = (thrown: unknown): number | undefined =>
  thrown instanceof Failure ? thrown.error.httpStatus : undefined;

/** For `catch`: what the server does not have is no failure. */
export function ifMissing(thrown: unknown): undefined {
  if (statusOf(thrown) !== 404) throw thrown;
}

export const badRequest = (detail: string): Failure => new Failure(ownError('bad_request', { detail }));

export const checkpointIdOf = (state: JsonObject): string => toText(asRecord(state.checkpoint).checkpoint_id);

/** The tasks of the step that a checkpoint has yet to take. */
export const tasksIn = (state: JsonObject): JsonObject[] => asRecords(state.tasks);

export const interruptsIn = (state: JsonObject): JsonObject[] =>
  tasksIn(state).flatMap(({ interrupts }) => asRecords(interrupts));

/** `src` is the server's URL, and may end in `/assistants/NAME`. */
export class Server {
  readonly #root: string;
  #assistant?: string;

  constructor(readonly link: Link) {
    const [, root = '', name] = /^(.*?)(?:\/assistants\/([^/]+))?\/*$/.exec(link.src.pathname) ?? [];
    this.#root = link.src.origin + root;
    this.#assistant = name && decodeURIComponent(name);
  }

  /** It keeps the query of `src`, which a gateway may need. */
  url(path: string, query: Record<string, string> = {}): URL {
    const url = new URL(`${this.#root}/${path}${this.link.src.search}`);
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
    return url;
  }

  /** The graph or assistant that `src` names, else the server's only graph, else the one with the usual name. */
  async assistant(): Promise<string> {
    return (this.#assistant ??= await this.#defaultGraph());
  }

  async #defaultGraph(): Promise<string> {
    const found = await this.link.request(this.url('assistants/search'), { body: { limit: 100 } }).catch((thrown) => {
      // A server may let its users run assistants and not list them.
      if (statusOf(thrown) !== 403) ifMissing(thrown);
    });
    const graphs = [...new Set(asRecords(found).map(({ graph_id: id }) => toText(id)))];
    if (graphs.length > 1 && !graphs.includes(USUAL_GRAPH))
      throw badRequest(`End "src" in /assistants/NAME, with one of: ${graphs.join(', ')}.`);
    return (graphs.length === 1 && graphs[0]) || USUAL_GRAPH;
  }
}

export class Thread {
  readonly link: Link;

  constructor(
    readonly server: Server,
    readonly id: string,
  ) {
    // A URL would read these as steps in its path.
    if (/^\.*$/.test(id)) throw badRequest(`"${id}" cannot be the id of a thread.`);
    this.link = server.link;
  }

  url(path = '', query?: Record<string, string>): URL {
    return this.server.url(`threads/${encodeURIComponent(this.id)}${path}`, query);
  }

  request(path: string, init?: Parameters<Link['request']>[1]): Promise<Json | undefined> {
    return this.link.request(this.url(path), init);
  }

  /** The latest checkpoint. That of a thread which does not exist yet is empty. */
  async state(signal?: AbortSignal): Promise<JsonObject> {
    return asRecord(await this.request('/state', { signal }).catch(ifMissing));
  }

  /** The checkpoints of every branch, the latest first. */
  async *history(signal: AbortSignal): AsyncGenerator<JsonObject> {
    for (let before: string | undefined; ;) {
      const body = { limit: HISTORY_PAGE, ...(before && { before }) };
      const page = asRecords(await this.request('/history', { body, signal }));
      yield* page;
      const oldest = checkpointIdOf(page.at(-1) ?? {});
      if (page.length < HISTORY_PAGE || oldest === before) return;
      before = oldest;
    }
  }

  /** Stops whatever runs in it, and waits until that has ended. */
  async cancelRuns(): Promise<void> {
    const cancel = (path: string): Promise<unknown> =>
      this.link.request(this.url(`${path}/cancel`, { wait: '1' }), { method: 'POST' }).catch(ifMissing);
    await Promise.all((await this.liveRuns()).map(cancel));
  }

  /** The paths of the runs that have not ended. */
  async liveRuns(): Promise<string[]> {
    const paths = new Set<string>();
    // In this order, a run that starts meanwhile is in one of the lists.
    for (const status of ['pending', 'running'])
      for (const run of asRecords(await this.link.request(this.url('/runs', { status })).catch(ifMissing)))
        paths.add(`/runs/${encodeURIComponent(toText(run.run_id))}`);
    return [...paths];
  }
}
