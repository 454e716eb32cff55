import { agentError, describeThrown, Failure, ownError } from '../core/errors.js';
import type { AgentEvent } from '../core/events.js';
import type { JsonObject } from '../core/json.js';
import type { AgentRequest } from '../core/request.js';
import type { AgentStore } from '../core/store.js';
import type { ToolPart } from '../core/transcript.js';
import { protocolNamed } from '../protocols/index.js';
import type { Protocol } from '../protocols/protocol.js';
import { readFrames } from '../transports/frames.js';
import { post } from '../transports/http.js';
import { unsentParts } from './build-request.js';
import { readHttpError } from './http-error.js';
import { type ClientOptions, valueOf } from './options.js';
import { ReplyReader } from './read-reply.js';

/** How long a new message waits for the server to hear that an approval was canceled. */
const CANCEL_TIMEOUT_MS = 3_000;

/** The requests of one run. It knows where the agent is, and nothing about the life of the run. */
export class Connection {
  constructor(
    private readonly options: ClientOptions,
    private readonly store: AgentStore,
    private readonly turnBody: JsonObject | undefined,
    private readonly signal: AbortSignal,
  ) {}

  /** Asks the agent, and gives the events of its reply. */
  async *ask(bare: AgentRequest): AsyncGenerator<AgentEvent> {
    const { agent, src } = this.options;
    if (!agent && !src?.trim()) throw new Failure(ownError('no_agent'));
    const request = await this.#addHostFields(bare);
    this.signal.throwIfAborted();
    if (agent) {
      try {
        return yield* agent(request, this.signal);
      } catch (thrown) {
        const { code } = Object(thrown) as { code?: unknown };
        throw new Failure(agentError(describeThrown(thrown), typeof code === 'string' ? code : undefined));
      }
    }
    const protocol = protocolNamed(this.options.protocol);
    if (protocol.encodeAnswer) await this.#sendCancellations(protocol, request);
    const response = await this.#post(src ?? '', protocol, protocol.encode(request), this.signal);
    yield* this.#read(response, protocol, request, false);
  }

  /** Sends the answer to one approval as a request of its own, and gives the events of the reply, if it has any. */
  async *answer(bare: AgentRequest, call: ToolPart): AsyncGenerator<AgentEvent> {
    const protocol = protocolNamed(this.options.protocol);
    const request = await this.#addHostFields(bare);
    const response = await this.#postAnswer(protocol, request, call, this.signal);
    const accepted: AgentEvent = { type: 'answer-accept', id: call.approval?.id ?? call.id };
    // Anything but a stream may yet turn out to be a login page.
    let isAccepted = /event-stream/i.test(response.headers.get('content-type') ?? '');
    if (isAccepted) yield accepted;
    for await (const event of this.#read(response, protocol, request, true)) {
      if (!isAccepted) yield accepted;
      isAccepted = true;
      yield event;
    }
    if (!isAccepted) yield accepted;
  }

  async #addHostFields(request: AgentRequest): Promise<AgentRequest> {
    const [body, context = []] = await Promise.all([valueOf(this.options.body), valueOf(this.options.context)]);
    return { ...request, context, body: { ...body, ...this.turnBody } };
  }

  /** The server may have dropped these approvals by itself, so a failure here must not hold up the new message. */
  async #sendCancellations(protocol: Protocol, request: AgentRequest): Promise<void> {
    const calls = unsentParts(this.store).filter((part) => part.type === 'tool');
    const cancel = async (call: ToolPart): Promise<void> => {
      const signal = AbortSignal.any([this.signal, AbortSignal.timeout(CANCEL_TIMEOUT_MS)]);
      const response = await this.#postAnswer(protocol, request, call, signal);
      if (!signal.aborted) this.store.apply({ type: 'answer-accept', id: call.approval?.id ?? call.id });
      await response.body?.cancel();
    };
    await Promise.allSettled(calls.map(cancel));
  }

  #postAnswer(protocol: Protocol, request: AgentRequest, call: ToolPart, signal: AbortSignal): Promise<Response> {
    const { src = '', confirmSrc, baseURI } = this.options;
    const url = new URL(confirmSrc || 'confirm', new URL(src, baseURI));
    return this.#post(url.href, protocol, protocol.encodeAnswer?.(request, call) ?? {}, signal);
  }

  async #post(url: string, { accept }: Protocol, body: JsonObject, signal: AbortSignal): Promise<Response> {
    const { credentials, fetch } = this.options;
    const headers = await valueOf(this.options.headers);
    const response = await post(
      { url, accept, body, headers, credentials: credentials || undefined, fetch: fetch ?? undefined },
      signal,
    );
    if (!response.ok) throw new Failure(await readHttpError(response, signal));
    return response;
  }

  #read(
    response: Response,
    protocol: Protocol,
    request: AgentRequest,
    mayBeEmpty: boolean,
  ): AsyncGenerator<AgentEvent> {
    const { limits } = this.store;
    const reader = new ReplyReader(protocol, protocol.createDecoder(request, limits), limits, mayBeEmpty);
    return reader.read(readFrames(response, this.signal, limits.eventSize));
  }
}

/** Whether each answer is a request of its own, in place of a new run that carries them all. */
export function answersSeparately({ agent, protocol }: ClientOptions): boolean {
  try {
    return !agent && Boolean(protocolNamed(protocol).encodeAnswer);
  } catch {
    // The request that follows reports the unknown protocol.
    return false;
  }
}
