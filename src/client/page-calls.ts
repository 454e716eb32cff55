import { describeThrown, Failure, ownError } from '../core/errors.js';
import type { AgentEvent, CallAddress } from '../core/events.js';
import { newId } from '../core/ids.js';
import { parseJson } from '../core/json/json.js';
import { keyOf } from '../core/store/records.js';
import type { AgentStore } from '../core/store/store.js';
import { impactOfTool, inputError, type PageTool } from '../core/tools.js';
import type { Part, ToolPart } from '../core/transcript.js';
import { replays } from '../core/tap.js';
import type { Gate } from './run/gate.js';
import type { Toolbox } from './toolbox.js';

type Unaddressed<E> = E extends CallAddress ? Omit<E, keyof CallAddress> : never;
/** Applies an event to one call. */
type Report = (event: Unaddressed<AgentEvent>) => void;

/** The provider's own calls are none of the page's business. */
const callsIn = (parts: Part[]): ToolPart[] =>
  parts.filter((part): part is ToolPart => part.type === 'tool' && !part.wire?.providerExecuted);

/** Runs the calls that the page has tools for. */
export class PageCalls {
  constructor(
    private readonly store: AgentStore,
    private readonly toolbox: Toolbox,
    private readonly gate: Gate,
    private readonly save: () => Promise<unknown> | undefined,
  ) {}

  /** The calls that can go on now. One that was approved waits until no approval does, so that the run resumes once. */
  get due(): ToolPart[] {
    if (replays.has(this.store)) return [];
    const othersWait = this.store.getSnapshot().waiting.length > 0;
    const isDue = ({ status, approval, cause, inPage }: ToolPart): boolean =>
      status === 'pending'
        ? !(approval && (approval.unsent || othersWait))
        : status === 'failed' && Boolean(cause && !inPage);
    return callsIn(this.#parts).filter((call) => isDue(call) && (call.inPage || this.toolbox.find(call.name)));
  }

  /** Whether there are outcomes for the agent, and no call beside them that nobody answers. */
  get haveResults(): boolean {
    const parts = this.#parts;
    // The agent went on past any call that text follows.
    const latest = callsIn(parts.slice(parts.findLastIndex(({ type }) => type === 'text') + 1));
    const isUnanswered = ({ status, approval }: ToolPart): boolean => status === 'pending' && !approval?.approved;
    return callsIn(parts).some(({ unsent }) => unsent) && !latest.some(isUnanswered);
  }

  get #parts(): Part[] {
    return this.store.getSnapshot().turn.flatMap(({ parts }) => parts);
  }

  /** Takes each call as far as it can go, side by side: to its outcome, or to an approval. */
  async run(calls: ToolPart[], signal: AbortSignal): Promise<void> {
    const settle = async (call: ToolPart): Promise<void> => {
      const report: Report = (event) =>
        void (signal.aborted || this.store.apply({ ...event, ...this.#addressOf(call) }));
      try {
        // An approval that was restored may be answered before its MCP server has listed its tools.
        if (!this.toolbox.find(call.name)) await this.toolbox.listed();
        await this.#runOne(call, this.toolbox.find(call.name), report, signal);
      } catch (thrown) {
        const cause = thrown instanceof Failure ? thrown.error : undefined;
        report({ type: 'tool-error', error: describeThrown(thrown), cause });
      }
    };
    await Promise.all(calls.map(settle));
  }

  #addressOf(call: ToolPart): CallAddress {
    const { id: toolCallId } = call;
    const isIt = (other?: ToolPart): boolean => keyOf(other ?? call) === keyOf(call);
    if (isIt(this.store.getPart('tool', toolCallId))) return { toolCallId };
    const namesakes = this.store.getParts('tool').filter(({ id }) => id === toolCallId);
    return { toolCallId, back: namesakes.reverse().findIndex(isIt) };
  }

  async #runOne(call: ToolPart, tool: PageTool | undefined, report: Report, signal: AbortSignal): Promise<void> {
    const { id: toolCallId, input = {}, approval, cause } = call;
    report({ type: 'tool-claim', title: tool?.title });
    if (!tool || (approval?.toolKey ?? tool.key) !== tool.key) throw new Failure(ownError('tool_gone'));
    if (!this.toolbox.isOn(tool.name)) throw new Failure(ownError('tool_off'));
    const { parameters: schema } = tool;
    const problem = cause ?? inputError(schema, input);
    if (problem) throw new Failure(problem);

    if (!(await this.gate.letThrough(call, tool))) {
      const impact = impactOfTool(tool, input);
      const request = { id: newId(), impact, schema, editable: true, local: true, toolKey: tool.key };
      return report({ type: 'approval-request', approval: request });
    }
    report({ type: 'tool-claim', runs: true });
    const saving = this.save();
    if (saving) await saving;
    if (signal.aborted) return;
    // The tool gets a copy, so that the card goes on showing what it was given.
    const result = await tool.execute?.(structuredClone(input), {
      signal,
      toolCallId,
      progress: (progress) => report({ type: 'tool-progress', progress }),
    });
    const output = parseJson(JSON.stringify(result) ?? 'null', this.store.limits.jsonDepth);
    report({ type: 'tool-result', output, outputText: tool.describeOutput?.(output ?? null) });
  }
}
