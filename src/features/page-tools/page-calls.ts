import {
  type AgentEvent,
  describeThrown,
  Failure,
  keyOf,
  newId,
  ownError,
  type Message,
  type Part,
  partsIn,
  parseJson,
  type ToolPart,
} from '../../toolkit/core.js';
import { type CallContext, impactOfTool, isPageAnswered, type PageTool, type ToolHost } from '../../toolkit/tools.js';
import type { Catalog } from './catalog.js';
import { inputError } from './input-error.js';

interface CallAddress {
  toolCallId: string;
  back?: number;
  within?: string[];
}
type Unaddressed<E> = E extends CallAddress ? Omit<E, keyof CallAddress> : never;
/** Applies an event to one call. */
type Report = (event: Unaddressed<AgentEvent>) => void;

/** Calls that the model's provider runs itself are left out, and so are those that only hold a subagent. */
const callsIn = (parts: Part[]): ToolPart[] =>
  parts.filter(
    (part): part is ToolPart => part.type === 'tool' && !part.wire?.providerExecuted && !(part.messages && !part.name),
  );

/** Where a call is among these messages and their subagents. Several calls may have its id. */
function addressIn(messages: readonly Message[] = [], call: ToolPart, within?: string[]): CallAddress | undefined {
  let back = 0;
  for (const part of messages.flatMap(({ parts }) => parts).reverse()) {
    if (part.type !== 'tool') continue;
    if (keyOf(part) === keyOf(call)) return { toolCallId: call.id, back, within };
    if (part.id === call.id) back++;
    const address = part.messages && addressIn(part.messages, call, [...(within ?? []), part.id]);
    if (address) return address;
  }
  return undefined;
}

/** Runs the calls that the page has tools for. */
export class PageCalls {
  readonly checkInput = inputError;

  constructor(
    private readonly host: ToolHost,
    private readonly catalog: Catalog,
  ) {}

  /** An approved call waits for the other open approvals, so that the run resumes once. */
  get due(): ToolPart[] {
    const othersWait = this.host.store.getSnapshot().waiting.length > 0;
    const isDue = ({ status, approval, cause, inPage }: ToolPart): boolean =>
      status === 'pending'
        ? !(approval && (approval.unsent || othersWait))
        : status === 'failed' && Boolean(cause && !inPage);
    return callsIn(this.#parts).filter((call) => isDue(call) && (call.inPage || this.#find(call.name)));
  }

  get haveResults(): boolean {
    const parts = this.#parts;
    // The agent does not wait for a call that it has followed with text.
    const latest = callsIn(parts.slice(parts.findLastIndex(({ type }) => type === 'text') + 1));
    const isUnanswered = ({ status, approval }: ToolPart): boolean => status === 'pending' && !approval?.approved;
    return callsIn(parts).some(({ unsent }) => unsent) && !latest.some(isUnanswered);
  }

  async run(calls: ToolPart[], context: CallContext): Promise<void> {
    const settle = async (call: ToolPart): Promise<void> => {
      const report: Report = (event) =>
        void (context.signal.aborted || this.host.store.apply({ ...event, ...this.#addressOf(call) }));
      try {
        // An approval that was restored may be answered before its MCP server has listed its tools.
        if (!this.#find(call.name)) await this.catalog.listed();
        await this.#runOne(call, this.#find(call.name), report, context);
      } catch (thrown) {
        const cause = thrown instanceof Failure ? thrown.error : undefined;
        report({ type: 'tool-error', error: describeThrown(thrown), cause });
      }
    };
    await Promise.all(calls.map(settle));
  }

  /** A call for the user needs no run to start waiting, as when it was imported or its tool was set late. */
  readonly askUser = (): void => {
    const { running, turn } = this.host.store.getSnapshot();
    if (running || turn.at(-1)?.status !== 'completed') return;
    const calls = this.due.filter(({ name, status }) => status === 'pending' && this.#find(name)?.answeredByUser);
    // Nothing runs, so nothing is decided or saved first.
    void this.run(calls, { signal: new AbortController().signal } as CallContext);
  };

  get #parts(): Part[] {
    return partsIn(this.host.store.getSnapshot().turn);
  }

  #find(name: string): PageTool | undefined {
    const tool = this.catalog.get(name);
    return isPageAnswered(tool) ? tool : undefined;
  }

  #addressOf(call: ToolPart): CallAddress {
    const { id: toolCallId } = call;
    const { store } = this.host;
    if (keyOf(store.getPart('tool', toolCallId) ?? call) === keyOf(call)) return { toolCallId };
    return addressIn(store.getSnapshot().turn, call) ?? { toolCallId };
  }

  async #runOne(call: ToolPart, tool: PageTool | undefined, report: Report, context: CallContext): Promise<void> {
    const { signal } = context;
    const { id: toolCallId, input = {}, approval, cause } = call;
    report({ type: 'tool-claim', title: tool?.title, appKey: tool?.resourceUri && tool.key });
    if (!tool || (approval?.toolKey ?? tool.key) !== tool.key) throw new Failure(ownError('tool_gone'));
    if (!this.host.isOn(tool.name)) throw new Failure(ownError('tool_off'));
    const { parameters: schema } = tool;
    const problem = cause ?? inputError(schema, input);
    if (problem) throw new Failure(problem);

    const ask = (fields: Partial<ToolPart['approval']>): void =>
      report({ type: 'approval-request', approval: { id: newId(), ...fields, local: true, toolKey: tool.key } });
    if (tool.answeredByUser) return ask({ schema: tool.outputSchema, answeredByUser: true });
    if (!(await context.mayRun(call, tool))) return ask({ impact: impactOfTool(tool, input), schema, editable: true });
    report({ type: 'tool-claim', runs: true });
    const saving = context.save();
    if (saving) await saving;
    if (signal.aborted) return;
    // The tool gets a copy, so that the card goes on showing what it was given.
    const result = await tool.execute?.(structuredClone(input), {
      signal,
      toolCallId,
      progress: (progress) => report({ type: 'tool-progress', progress }),
    });
    const output = parseJson(JSON.stringify(result), this.host.store.limits.jsonDepth) ?? null;
    report({ type: 'tool-result', output, outputText: tool.describeOutput?.(output), wire: tool.wireOf?.(output) });
  }
}
