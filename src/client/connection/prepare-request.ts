import { Failure, ownError } from '../../core/errors.js';
import { withoutUndefined } from '../../core/json/json.js';
import { peek } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import type { AgentRequest, TurnBody } from '../../core/request.js';
import type { AgentStore } from '../../core/store/store.js';
import { replays } from '../../core/store/tap.js';
import { wait } from '../../core/util/timers.js';
import type { Watch } from '../../transports/frames.js';
import { type ClientOptions, keywordIn, valueOf } from '../options.js';
import { unseenIn } from '../run/build-request.js';
import type { Toolbox } from '../toolbox.js';
import { loadEditNotes } from './loading.js';

export interface RequestContext {
  options: ClientOptions;
  store: AgentStore;
  toolbox: Toolbox;
  turnBody?: TurnBody;
  /** The time before which the server asked for no request. */
  notBefore?: number;
  signal: AbortSignal;
  watch: Watch;
}

export const sendsOnlyNew = ({ history }: ClientOptions): boolean => keywordIn(history) === 'new';

/** Waits for as long as the server asked, then adds the host's settings and the user's edits to a request. */
export async function prepareRequest(request: AgentRequest, requestContext: RequestContext): Promise<AgentRequest> {
  const { options, store, toolbox, turnBody, notBefore: until = 0, signal, watch } = requestContext;
  if (replays.has(store)) throw new Failure(ownError('replay'));
  if (until > Date.now()) {
    store.apply({ type: 'run-delay', delay: { reason: 'held', until } });
    // Timers run a little early at times.
    while (until > Date.now()) await wait(until - Date.now(), signal);
    store.apply({ type: 'run-delay' });
  }
  const [body, context = [], tools, notes] = await Promise.all([
    valueOf(options.body),
    valueOf(options.context),
    toolbox.declare(),
    loadEditNotes(store, watch),
  ]);
  signal.throwIfAborted();
  const messages = notes?.withEditNotes(request.messages) ?? request.messages;
  const prepared = withoutUndefined({
    ...request,
    messages,
    unseen: sendsOnlyNew(options) ? unseenIn({ ...request, messages }) : undefined,
    model: options.model?.trim() || undefined,
    instructions: options.instructions || undefined,
    maxTokens: tokenLimitIn(options.maxTokens),
    tools,
    context,
    body: { ...body, ...(typeof turnBody === 'function' ? turnBody(request) : turnBody) },
  });
  const bounded = peek(lookup('services', 'mcp'))?.withRecentImages?.(prepared) ?? prepared;
  return peek(lookup('services', 'appContext'))?.addTo(bounded, store) ?? bounded;
}

function tokenLimitIn(value: number | undefined): number | undefined {
  if (value == null || (Number.isInteger(value) && value > 0)) return value ?? undefined;
  throw new Error('"max-tokens" must be a whole number above 0.');
}
