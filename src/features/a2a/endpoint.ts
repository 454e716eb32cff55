// JSON-RPC to an agent, in the version that it speaks.
import {
  agentError,
  asRecord,
  asRecords,
  Failure,
  isRecord,
  type JsonObject,
  ownError,
  toText,
} from '../../toolkit/core.js';
import type { Frame, Link } from '../../toolkit/protocols.js';
import { setupError } from './strings.js';
import { given, readUpdate, type Update } from './updates.js';

const METHODS = {
  '1.0': {
    stream: 'SendStreamingMessage',
    send: 'SendMessage',
    subscribe: 'SubscribeToTask',
    get: 'GetTask',
    cancel: 'CancelTask',
  },
  '0.3': {
    stream: 'message/stream',
    send: 'message/send',
    subscribe: 'tasks/resubscribe',
    get: 'tasks/get',
    cancel: 'tasks/cancel',
  },
};

export type Version = keyof typeof METHODS;
type Method = keyof (typeof METHODS)[Version];
type Params = (dialect: Dialect) => JsonObject;

/** How a message to this agent is written. */
export interface Dialect {
  version: Version;
  /** The extensions on its card that we can show. An agent uses one only for a message that names it. */
  extensions?: string[];
}

/** The JSON-RPC errors after which another request is worth making. */
export const [TASK_NOT_FOUND, UNSUPPORTED, INVALID_REQUEST] = ['-32001', '-32004', '-32600'];
const [METHOD_NOT_FOUND, WRONG_VERSION] = ['-32601', '-32009'];

const EXCERPT_LENGTH = 80;
const A2UI_EXTENSION = /^https:\/\/a2ui\.org\/a2a-extension\/a2ui\/v0\.9(\.\d+)?$/;

export const hasCode = (thrown: unknown, ...codes: string[]): boolean =>
  thrown instanceof Failure && codes.includes(thrown.error.code);

/** A response that the agent has begun. */
export interface Reply {
  first: Update;
  rest: AsyncIterable<Update>;
  /** Whether it is the one result of a method that does not stream. */
  isWhole: boolean;
}

async function* updatesIn(frames: AsyncIterable<Frame>): AsyncGenerator<Update> {
  let isA2a = false;
  for await (const { data, text } of frames) {
    const { result, error } = asRecord(data);
    const excerpt = text.slice(0, EXCERPT_LENGTH);
    if (error) throw new Failure(agentError(given(asRecord(error).message ?? error), toText(asRecord(error).code)));
    if (isRecord(result)) {
      isA2a = true;
      const update = readUpdate(result);
      if (update) yield update;
    } else if (text && text !== '[DONE]' && (!isA2a || data === undefined)) {
      throw new Failure(isA2a ? ownError('bad_frame', { excerpt }) : setupError('a2a_reply', { excerpt }));
    }
  }
}

interface Target {
  url: URL;
  /** Not known until the card or the agent's first answer tells. */
  version?: Version;
  streams?: boolean;
  tenant?: string;
  extensions?: string[];
}

function targetIn(card: JsonObject, cardUrl: URL): Target {
  const { supportedInterfaces, additionalInterfaces, url, preferredTransport: transport = 'JSONRPC' } = card;
  const offered = [...asRecords(supportedInterfaces), { url, transport }, ...asRecords(additionalInterfaces)].filter(
    (offer) => given(offer.url) && /^jsonrpc$/i.test(toText(offer.protocolBinding ?? offer.transport)),
  );
  const speaking = (version: RegExp): JsonObject | undefined =>
    offered.find(({ protocolVersion = '0.3' }) => version.test(toText(protocolVersion)));
  const current = speaking(/^1\b/);
  const chosen = current ?? speaking(/^0\./);
  if (!chosen) throw new Failure(setupError('a2a_card'));
  const { streaming, extensions } = asRecord(card.capabilities);
  const shown = asRecords(extensions).flatMap(({ uri }) => A2UI_EXTENSION.exec(toText(uri))?.[0] ?? []);
  return {
    url: new URL(toText(chosen.url), cardUrl),
    version: current ? '1.0' : '0.3',
    streams: streaming === true,
    extensions: shown.length ? shown : undefined,
    tenant: given(chosen.tenant),
  };
}

export class Endpoint {
  #target?: Target;
  #lastId = 0;

  constructor(private readonly link: Link) {}

  /** Calls a method that streams, or its plain counterpart where the agent cannot stream it. */
  async open(streaming: Method, plain: Method, params: Params, signal: AbortSignal): Promise<Reply> {
    const target = await this.#find();
    try {
      if (target.streams !== false) return await this.call(streaming, params, signal);
    } catch (thrown) {
      if (!hasCode(thrown, UNSUPPORTED, METHOD_NOT_FOUND)) throw thrown;
    }
    const reply = await this.call(plain, params, signal);
    // A subscription is also refused for a finished task, so only a message tells what the agent can do.
    if (plain === 'send') target.streams = false;
    return reply;
  }

  /** Resolves at the first result. The signal closes the response. */
  async call(method: Method, params: Params, signal: AbortSignal): Promise<Reply> {
    const target = await this.#find();
    let refusal: unknown;
    for (const version of target.version ? [target.version] : (['1.0', '0.3'] as const)) {
      try {
        const reply = await this.#post({ ...target, version }, method, params({ ...target, version }), signal);
        target.version = version;
        return reply;
      } catch (thrown) {
        if (hasCode(thrown, UNSUPPORTED)) target.version = version;
        // The agent has not acted on a request that it refused in these ways.
        if (!hasCode(thrown, METHOD_NOT_FOUND, WRONG_VERSION)) throw thrown;
        refusal ??= thrown;
      }
    }
    throw refusal;
  }

  async #find(): Promise<Target> {
    const { src } = this.link;
    const isCard = src.pathname.endsWith('.json');
    return (this.#target ??= isCard ? targetIn(asRecord(await this.link.request(src)), src) : { url: src });
  }

  async #post(
    { url, version, tenant }: Target & { version: Version },
    method: Method,
    params: JsonObject,
    signal: AbortSignal,
  ): Promise<Reply> {
    const isWhole = method !== 'stream' && method !== 'subscribe';
    // A 0.3 server on another origin does not expect the version's header, so its preflight would fail.
    const headers = {
      ...(version === '1.0' && { 'A2A-Version': version }),
      ...(isWhole && { Accept: 'application/json' }),
    };
    const body = {
      jsonrpc: '2.0',
      id: ++this.#lastId,
      method: METHODS[version][method],
      params: { tenant, ...params },
    };
    const rest = updatesIn((await this.link.stream(url, { body, headers, signal })).read());
    const first = await rest.next();
    if (first.done) throw new Failure(ownError('cut_off'));
    return { first: first.value, rest, isWhole };
  }
}
