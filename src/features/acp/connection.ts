import {
  type AgentEvent,
  type Answer,
  asRecord,
  Failure,
  isRecord,
  type JsonObject,
  ownError,
  toText,
} from '../../toolkit/core.js';
import type { AgentConnection, Link } from '../../toolkit/protocols.js';
import { promptOf, reasonsIn, recapOf, sessionOf } from './content.js';
import { Offer, settingsIn } from './offer.js';
import { type Incoming, Peer, PERMISSION, Refusal } from './peer.js';
import { Reply } from './reply.js';
import { Turn } from './turn.js';

type RunRequest = Parameters<AgentConnection['run']>[0];

interface Session {
  peer: Peer;
  sessionId: string;
  cwd: string;
  /** It has had no prompt, so it knows nothing of the conversation. */
  isBlank: boolean;
}

const badRequest = (detail: string): Failure => new Failure(ownError('bad_request', { detail }));

/** ACP takes only an absolute path, in the form of the agent's own system. */
export function folderOf(cwd = ''): string {
  if (/^([a-z]:)?[\\/]/i.test(cwd)) return cwd;
  throw badRequest('Set "cwd" to the absolute path of the agent’s working folder.');
}

/** One conversation, which is one session of the agent's. */
export class Connection implements AgentConnection {
  readonly #offer = new Offer();
  /** It outlasts a run that is stopped while the agent is starting. */
  #opening?: Promise<Session>;
  #sessionId?: string;
  #turn?: Turn;
  /** Whether the offer goes into the shared state. One that is no object is the host's alone. */
  #isShared = false;

  constructor(private readonly link: Link) {}

  async *run(request: RunRequest, signal: AbortSignal): AsyncGenerator<AgentEvent> {
    const { messages, answers, trigger } = request;
    // A decision that comes with a request is for a turn that has ended, as by a reload.
    const late = answers.filter(({ answer }) => 'approved' in answer && answer.approved);
    for (const { id } of late) yield { type: 'answer-expire', id };
    if (trigger === 'answer')
      return yield late.length
        ? { type: 'run-end', status: 'failed', error: ownError('approval_expired') }
        : { type: 'run-end', status: 'interrupted' };

    const at = messages.findLastIndex(({ role }) => role === 'user');
    const message = messages[at];
    if (!message) throw badRequest('There is no user message to send.');
    const session = await (this.#opening ??= this.#open(request));
    const { peer, sessionId, cwd } = session;
    const prompt = promptOf(message, asRecord(peer.capabilities.promptCapabilities));
    const earlier = messages.slice(0, at);
    prompt.unshift(...(session.isBlank ? recapOf(earlier) : []), ...reasonsIn(earlier));
    signal.throwIfAborted();
    yield { type: 'message-start', wire: { acp: { sessionId, cwd } } };
    // The state shows what holds, also if the agent refuses a setting.
    const refused = await this.#configure(request, session).catch((thrown: unknown) => ({ thrown }));
    signal.throwIfAborted();
    this.#isShared = isRecord(request.state);
    yield* this.#offerEvents;
    if (refused) throw refused.thrown;
    signal.throwIfAborted();
    session.isBlank = false;
    const reply = new Reply(new Set(this.#turn?.reply.calls.keys()));
    this.#turn = new Turn(peer, sessionId, prompt, reply);
    try {
      yield* this.#turn.events();
    } catch (thrown) {
      if (!(thrown instanceof Refusal) || peer.isClosed) throw thrown;
      await this.#turn.cancel();
      yield { type: 'run-end', status: 'failed', error: thrown.error };
    }
  }

  answer(id: string, answer: Answer): void {
    if (!this.#turn) throw new Failure(ownError('approval_expired'));
    this.#turn.answer(id, answer);
  }

  cancel(): Promise<void> | undefined {
    return this.#turn?.cancel();
  }

  /** Goes on with the session that the conversation names, if the agent still has it. */
  async #open({ messages, cwd: given }: RunRequest): Promise<Session> {
    const known = messages.map(sessionOf).findLast(Boolean);
    const cwd = folderOf(known?.cwd || given);
    const peer = await Peer.open(this.link, (incoming) => this.#receive(incoming));
    const method = ['load', 'resume'].find((name) => peer.has(name));
    const ifRefused = (thrown: unknown): undefined => {
      if (!(thrown instanceof Refusal)) throw thrown;
    };
    const loaded =
      known && method && (await peer.request(`session/${method}`, { ...known, cwd, mcpServers: [] }).catch(ifRefused));
    const result = loaded || (await peer.request('session/new', { cwd, mcpServers: [] }));
    this.#offer.read(result);
    this.#sessionId = loaded ? known.sessionId : toText(result.sessionId);
    return { peer, sessionId: this.#sessionId, cwd, isBlank: !loaded };
  }

  /** Gives the agent the choices in the shared state, and the host's `model`. */
  async #configure({ state, model }: RunRequest, { peer, sessionId }: Session): Promise<undefined> {
    const request = (method: string, params: JsonObject): Promise<JsonObject> =>
      peer.request(method, { sessionId, ...params });
    for (const { id } of this.#offer.settings) {
      // One choice may change what the others offer.
      const setting = this.#offer.settings.find((other) => other.id === id);
      if (!setting) continue;
      const fixed = setting.category === 'model' ? model : undefined;
      const value = fixed ?? settingsIn(state).find((chosen) => chosen.id === id)?.value;
      const ids = setting.options.map((option) => option.id);
      if (typeof value !== 'string' || value === setting.value) continue;
      if (ids.includes(value)) await this.#offer.choose(setting, value, request);
      else if (fixed) throw badRequest(`The agent has no model "${fixed}". Use one of: ${ids.join(', ')}.`);
    }
  }

  get #offerEvents(): AgentEvent[] {
    const patch = [{ op: 'add', path: '/acp', value: this.#offer.state }];
    return this.#isShared ? [{ type: 'state-patch', patch }] : [];
  }

  #receive({ id, method, params }: Incoming): boolean {
    const turn = this.#turn?.isOver ? undefined : this.#turn;
    if (turn && method === PERMISSION && id !== undefined) {
      turn.ask(id, params);
      return true;
    }
    if (method === '$/cancel_request') turn?.withdraw(params.requestId);
    // Until the session is open there is no turn, so the history that `session/load` replays is passed over.
    if (method === 'session/update' && params.sessionId === (this.#sessionId ?? params.sessionId)) {
      const update = asRecord(params.update);
      const isOffer = this.#offer.update(update);
      turn?.add(isOffer ? this.#offerEvents : turn.reply.update(update));
    }
    return false;
  }
}
