import { Failure, ownError } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import { loadService } from '../../core/registry/load-part.js';
import type { Agent, AgentRequest } from '../../core/request.js';
import { replays } from '../../core/store/tap.js';
import { wait } from '../../core/util/timers.js';
import type { ToolPart } from '../../core/transcript.js';
import type { AnyProtocol } from '../../protocols/protocol.js';
import type { Bookmark } from '../resume/bookmark.js';
import { extendedBy, NOTHING_READ } from '../resume/extent.js';
import type * as resume from '../resume/resume.js';
import { unsentParts } from '../run/build-request.js';
import { agentFailure } from './agent-failure.js';
import type { OutgoingRequest } from './context.js';
import type * as duplex from './duplex-channel.js';
import { loadEditNotes } from './loading.js';
import { prepareRequest, sendsOnlyNew } from './prepare-request.js';
import { ResponseReader } from './response-reader.js';
import { protocolIn, send, type SendContext } from './send.js';
import { watched, watchForStalls } from './stall-watch.js';
import type * as twoWay from './two-way.js';

declare module '../../core/registry/registry.js' {
  interface Services {
    duplex: typeof duplex;
    resume: typeof resume;
    'two-way': typeof twoWay;
  }
}

const LOAD_RETRY_MS = 1_000;

/** The requests of one exchange. It knows where the agent is, and nothing about the life of the run. */
export class Connection {
  readonly #context: SendContext;

  constructor(context: Omit<SendContext, 'watch'>) {
    this.#context = { ...context, watch: watchForStalls(context.store, context.signal) };
  }

  /** Sends a request to the agent, and gives the events of its response. */
  async *ask(build: () => AgentRequest, trigger: AgentRequest['trigger']): AsyncGenerator<AgentEvent> {
    const { options, store, keeper, signal, onRead } = this.#context;
    const { agent, transport, src } = options;
    if (!replays.has(store) && !agent && !transport && !src?.trim()) throw new Failure(ownError('no_agent'));
    const waits = [
      trigger === 'answer' ? keeper?.save() : keeper?.check?.(),
      !sendsOnlyNew(options) && keeper?.loadAll(),
    ];
    if (waits.some(Boolean)) await Promise.all(waits);
    signal.throwIfAborted();
    const request = await prepareRequest(build(), this.#context);
    let hasUnsentResults = store.getParts('tool').some(({ unsent }) => unsent);
    const markResultsSent = (): void => {
      if (hasUnsentResults && !signal.aborted) store.apply({ type: 'results-accept' });
      hasUnsentResults = false;
    };
    let read = NOTHING_READ;
    for await (const event of agent ? this.#askFunction(agent, request) : await this.#askServer(request)) {
      if (event.type !== 'run-end' || event.status !== 'failed') markResultsSent();
      if (!signal.aborted) onRead((read = extendedBy(read, event)));
      yield event;
    }
    if (agent) markResultsSent();
  }

  /** Sends the decision on one approval by itself, and gives the events of the response, if it has any. */
  async *answer(request: AgentRequest, call: ToolPart): AsyncGenerator<AgentEvent> {
    yield* (await loadService('two-way', this.#context.watch)).sendDecision(request, call, this.#context);
  }

  /** The events of a response that began before a reload, from its start. None unless the server has it all. */
  async *resume(request: AgentRequest, bookmark: Bookmark): AsyncGenerator<AgentEvent> {
    const context = this.#context;
    if (context.options.agent) return;
    const loadAll = (): Promise<[AnyProtocol, typeof resume, unknown]> =>
      Promise.all([
        protocolIn(context, request),
        loadService('resume', context.watch),
        loadEditNotes(context.store, context.watch),
      ]);
    // No run is live that could show the failure and offer Retry, so a failed load gets a second try.
    const [protocol, { resumeFrom }] = await loadAll().catch(() => wait(LOAD_RETRY_MS, context.signal).then(loadAll));
    yield* resumeFrom(bookmark, protocol, request, context);
  }

  async *#askFunction(agent: Agent, request: AgentRequest): AsyncGenerator<AgentEvent> {
    try {
      yield* watched(agent(request, this.#context.signal), this.#context.watch);
    } catch (thrown) {
      throw agentFailure(thrown);
    }
  }

  async #askServer(request: AgentRequest): Promise<AsyncIterable<AgentEvent>> {
    const context = this.#context;
    const { store, watch, connections } = context;
    const protocol = await protocolIn(context, request);
    if ('connect' in protocol)
      return (await loadService('duplex', watch)).duplexOf(context).read('run', protocol, request, context);
    connections.duplex?.close();
    if (protocol.encodeAnswer && unsentParts(store).length)
      await (await loadService('two-way', watch)).sendCancellations(protocol, request, context);
    const outgoing: OutgoingRequest = {
      kind: request.trigger === 'answer' ? 'follow-up' : 'request',
      body: protocol.encode(request),
      createReader: () => new ResponseReader(protocol, request, store),
    };
    return send(protocol, outgoing, context);
  }
}
