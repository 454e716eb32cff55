import {
  type ElicitRequestParams,
  type ElicitRequestURLParams,
  type ElicitResult,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/client';
import {
  type AgentStore,
  type Answer,
  asRecord,
  isRecord,
  type JsonObject,
  newId,
  type QuestionPart,
} from '../../toolkit/core.js';
import type { McpHost, ToolContext } from '../../toolkit/tools.js';

const MAX_OPEN = 20;
const MAX_NAME_LENGTH = 60;
const CONSENT = { type: 'object', properties: {} };
const CANCEL: ElicitResult = { action: 'cancel' };

type Ask = NonNullable<ToolContext['ask']>;
type Question = Pick<QuestionPart, 'message' | 'schema' | 'url'>;

/** Servers of 2025-06-18 give the titles of choices in `enumNames`, which is not JSON Schema. */
function withTitledChoices(schema: JsonObject): JsonObject {
  const fields = Object.entries(asRecord(schema.properties)).map(([name, field]) => {
    const { enum: values, enumNames: titles, ...rest } = asRecord(field);
    if (!Array.isArray(values) || !Array.isArray(titles)) return [name, field];
    return [name, { ...rest, oneOf: values.map((value, index) => ({ const: value, title: titles[index] })) }];
  });
  return { ...schema, properties: Object.fromEntries(fields) as JsonObject };
}

function resultOf(answer: Answer, { url }: Question): ElicitResult {
  if ('canceled' in answer) return CANCEL;
  if ('approved' in answer && !answer.approved) return { action: 'decline' };
  const content = 'answer' in answer && isRecord(answer.answer) ? answer.answer : {};
  return url ? { action: 'accept' } : { action: 'accept', content: content as ElicitResult['content'] };
}

function askInConversation(store: AgentStore, ...[question, signal]: Parameters<Ask>): Promise<Answer> {
  const { id } = question;
  const withdraw = (): void => store.apply({ type: 'answer', id, answer: { canceled: true } });
  return new Promise((resolve) => {
    // Stop, a new message and another conversation all end the wait without an answer.
    const unsubscribe = store.onEvent((event) => {
      if (store.getPart('question', id)?.status === 'waiting_confirmation') return;
      unsubscribe();
      signal.removeEventListener('abort', withdraw);
      resolve(event.type === 'answer' && event.id === id ? event.answer : { canceled: true });
    });
    signal.addEventListener('abort', withdraw);
    store.apply({ type: 'question', question, pauses: true });
  });
}

/** Puts one session's requests for input to the user: where `getAsk` says, or else in the conversation. */
export class Elicitation {
  /** One for each open question, which it closes. */
  readonly #open = new Set<AbortController>();
  /** The addresses that the user has opened for the calls under way. */
  readonly #opened = new Set<string>();
  /** By the server's id for a visit. Each aborts when the server says that the visit is over. */
  readonly #visits = new Map<string, AbortController>();

  constructor(
    private readonly host: McpHost,
    private readonly getName: () => string | undefined,
    private readonly getAsk: () => Ask | undefined,
  ) {}

  get isWaiting(): boolean {
    return this.#open.size > 0;
  }

  /** Answers `elicitation/create`. `signal` withdraws the question. */
  async ask(params: ElicitRequestParams, signal: AbortSignal): Promise<ElicitResult> {
    const { message } = params;
    if (params.mode !== 'url')
      return this.#put({ message, schema: withTitledChoices(params.requestedSchema as JsonObject) }, signal);
    const { url } = params;
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'Only an http or https address can be opened.');
    // A server that asks again for the same address is waiting for the user to finish there.
    const result = await this.#put({ message, url, schema: this.#opened.has(url) ? CONSENT : undefined }, signal);
    if (result.action === 'accept') this.#opened.add(url);
    return result;
  }

  /** Has the user open an address and finish there. Says whether they did. */
  async visit(params: ElicitRequestURLParams, signal: AbortSignal): Promise<boolean> {
    const over = new AbortController();
    this.#visits.set(params.elicitationId, over);
    const agrees = async (): Promise<boolean> =>
      (await this.ask({ ...params, mode: 'url' }, AbortSignal.any([signal, over.signal]))).action === 'accept';
    const isNew = !this.#opened.has(params.url);
    return ((await agrees()) && (!isNew || (await agrees()))) || over.signal.aborted;
  }

  complete(elicitationId: string): void {
    this.#visits.get(elicitationId)?.abort();
  }

  /** No call is under way any more, so nothing needs an answer. */
  clear(): void {
    for (const closer of this.#open) closer.abort();
    this.#opened.clear();
    this.#visits.clear();
  }

  async #put(question: Question, signal: AbortSignal): Promise<ElicitResult> {
    if (signal.aborted || this.#open.size >= MAX_OPEN) return CANCEL;
    const ask: Ask = this.getAsk() ?? ((...given) => askInConversation(this.host.store, ...given));
    // A server can give itself any name, so its host is always shown too.
    const from = [this.getName()?.slice(0, MAX_NAME_LENGTH), new URL(this.host.server().url).host];
    const asked = { ...question, id: newId(), local: true, from: from.filter(Boolean).join(' · ') };
    const closer = new AbortController();
    this.#open.add(closer);
    return ask(asked, AbortSignal.any([signal, closer.signal]))
      .then(
        (answer) => resultOf(answer, question),
        () => CANCEL,
      )
      .finally(() => this.#open.delete(closer));
  }
}
