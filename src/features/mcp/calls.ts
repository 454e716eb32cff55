import {
  type CallToolResult,
  type Client,
  SdkError,
  SdkErrorCode,
  type Tool,
  UrlElicitationRequiredError,
} from '@modelcontextprotocol/client';
import type { JsonObject } from '../../toolkit/core.js';
import type { McpHost, ToolContext } from '../../toolkit/tools.js';
import { Elicitation } from './elicitation.js';
import { paramHeaders } from './param-headers.js';

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const MAX_VISIT_ROUNDS = 5;
/** The SDK reports each round of input as progress, in words that are not for the user. */
const SDK_PROGRESS = /^Fulfilling input required/;

/** Makes one session's tool calls, and lets the server ask the user for input while any is under way. */
export class Calls {
  readonly #elicitation: Elicitation;
  /** For each call under way, what starts its wait for the server again, and where it takes questions. */
  readonly #restarts = new Map<() => void, ToolContext['ask']>();

  constructor(
    private readonly client: Client,
    private readonly host: McpHost,
    getName: () => string | undefined,
  ) {
    const elicitation = (this.#elicitation = new Elicitation(host, getName, () => this.#commonAsk));
    client.setRequestHandler('elicitation/create', async ({ params }, { mcpReq }) => {
      // A server may not put a question in the conversation unprompted.
      if (!this.#restarts.size) return { action: 'cancel' };
      const result = await elicitation.ask(params, mcpReq.signal);
      for (const restart of this.#restarts.keys()) restart();
      return result;
    });
    client.setNotificationHandler('notifications/elicitation/complete', ({ params }) =>
      elicitation.complete(params.elicitationId),
    );
  }

  /** A server that refuses a call until the user has been to an address has not run it, so it is made again. */
  async run(tool: Tool, input: JsonObject, context: ToolContext): Promise<CallToolResult> {
    const silence = new AbortController();
    const signal = AbortSignal.any([context.signal, silence.signal]);
    let timer: ReturnType<typeof setTimeout> | undefined;
    // The SDK's own timeout would also count the time that the user takes.
    const restart = (): void => {
      const giveUp = (): void =>
        this.#elicitation.isWaiting
          ? restart()
          : silence.abort(new SdkError(SdkErrorCode.RequestTimeout, 'Request timed out'));
      clearTimeout(timer);
      timer = setTimeout(giveUp, Math.min(this.host.limits().stallTimeout, LONGEST_TIMER_MS));
    };
    const progress: ToolContext['progress'] = (update) => {
      restart();
      if (!SDK_PROGRESS.test(update.message ?? '')) context.progress(update);
    };
    this.#restarts.set(restart, context.ask);
    try {
      for (let round = 1; ; round++) {
        restart();
        try {
          return await this.#request(tool, input, { ...context, signal, progress });
        } catch (thrown) {
          if (!(thrown instanceof UrlElicitationRequiredError) || round > MAX_VISIT_ROUNDS) throw thrown;
          for (const params of thrown.elicitations) if (!(await this.#elicitation.visit(params, signal))) throw thrown;
        }
      }
    } finally {
      clearTimeout(timer);
      this.#restarts.delete(restart);
      if (!this.#restarts.size) this.#elicitation.clear();
    }
  }

  /** A question does not say which call it is for, so it goes to an app only if all calls are that app's. */
  get #commonAsk(): ToolContext['ask'] {
    const [ask, ...others] = this.#restarts.values();
    return others.every((other) => other === ask) ? ask : undefined;
  }

  #request(tool: Tool, input: JsonObject, { signal, progress: report }: ToolContext): Promise<CallToolResult> {
    const isModern = this.client.getProtocolEra() === 'modern';
    return this.client.callTool(
      { name: tool.name, arguments: input },
      {
        signal,
        toolDefinition: tool,
        headers: isModern ? Object.fromEntries(paramHeaders(tool.inputSchema, input)) : undefined,
        timeout: LONGEST_TIMER_MS,
        onprogress: ({ progress, total, message }) => report({ progress, total, message }),
      },
    );
  }
}
