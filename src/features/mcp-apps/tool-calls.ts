// The calls that an app makes. They meet the checks, the rules and the approval that the agent's calls meet.
import {
  type Answer,
  Failure,
  isRecord,
  type Json,
  type JsonObject,
  lookup,
  newId,
  ownError,
  toText,
  type ToolPart,
} from '../../toolkit/core.js';
import { drawView, humanise, type PartContext, truncate } from '../../toolkit/messages.js';
import { explainProblems, impactOfTool, type PageTool, type Rules, type ToolContext } from '../../toolkit/tools.js';
import { html, nothing, type Session } from '../../toolkit/ui.js';
import { type Prompt, type Prompts, questionPrompt, responderFor } from './prompts.js';
import { type AppSource, needsApproval, toolsOf } from './source.js';
import './strings.js';

const MAX_TITLE_LENGTH = 120;

function approvalView(call: ToolPart, context: PartContext, respond?: (answer: Answer) => void): unknown {
  const { session, redraw } = context;
  const revoke = (): void => {
    session?.revokeTool(call.name, call.input);
    redraw();
  };
  const shown = { call, isExpired: false, isAnswered: false, permission: session?.permissionFor?.(call), revoke };
  return drawView(lookup('services', 'approval'), shown, { ...context, key: call.id, state: undefined, respond });
}

const approvalPrompt = (call: ToolPart, title: string): Prompt<Answer> => ({
  title: (t) => t('appAsksTool', { title: truncate(title, MAX_TITLE_LENGTH) }),
  render: (resolve, context) => approvalView(call, context, responderFor(call.id, resolve, context)),
});

export class ToolCalls {
  /** The latest call of each tool that needed approval, by the tool's key. */
  readonly #approved = new Map<string | undefined, ToolPart>();

  constructor(
    private readonly session: Session,
    private readonly prompts: Prompts,
    private readonly getSource: () => AppSource,
  ) {}

  /** What runs is the input that was shown, or the user's edit of it. It is held here, out of the app's reach. */
  async run({ name, arguments: given }: JsonObject, signal: AbortSignal): Promise<unknown> {
    const input = given ?? {};
    const id = newId();
    const tool = this.#find(name, input);
    const asks = this.getSource().embedded || needsApproval(tool, input);
    const approved = asks ? await this.#ask(id, tool, input, signal) : input;
    // The server's tools, or the user's choice among them, may have changed meanwhile.
    const current = this.#find(name, approved);
    if (current.key !== tool.key) throw new Failure(ownError('tool_gone'));
    signal.throwIfAborted();
    return current.execute?.(approved, { signal, toolCallId: id, progress: () => undefined, ask: this.#askUser });
  }

  /** The app may fill the screen or be far up the thread, so its server's questions show with it. */
  readonly #askUser: ToolContext['ask'] = (question, signal) =>
    this.prompts.ask(questionPrompt({ ...question, type: 'question', status: 'waiting_confirmation' }), signal);

  /** A tool that only an app calls has no card in the thread, so its rule is revoked here. */
  renderRules(context: PartContext): unknown {
    return [...this.#approved.values()].map((call) =>
      this.session.permissionFor?.(call)
        ? html`<div><code>${call.name}</code>${approvalView({ ...call, status: 'completed' }, context)}</div>`
        : nothing,
    );
  }

  /** The tool under the name that rules and the Tools menu know it by. Throws unless it may run with this input. */
  #find(name: Json | undefined, input: Json): PageTool {
    const tool = typeof name === 'string' ? this.getSource().server?.findTool(name) : undefined;
    if (!tool) throw new Error(`The app may not call the tool "${toText(name)}".`);
    const offered = toolsOf(this.session).find(({ key }) => key === tool.key);
    if (offered && !this.session.toolbox.isOn(offered.name)) throw new Failure(ownError('tool_off'));
    const detail = explainProblems((isRecord(input) && tool.parameters) || { type: 'object' }, input, false);
    if (detail) throw new Failure(ownError('invalid_input', { detail }));
    return { ...tool, name: offered?.name ?? tool.name };
  }

  async #ask(id: string, tool: PageTool, input: Json, signal: AbortSignal): Promise<Json> {
    const { session } = this;
    const { name, key: toolKey, parameters: schema } = tool;
    const approval = { id, impact: impactOfTool(tool, input), schema, editable: true, local: true, toolKey };
    const call: ToolPart = { type: 'tool', id, name, input, status: 'waiting_confirmation', approval };
    const rules = await new Promise<Rules | undefined>((resolve) =>
      session.withRules ? session.withRules(resolve) : resolve(undefined),
    );
    const byRule = (): Answer | undefined => rules?.permissionFor(call) && { approved: true };
    const given = session.toolTitles?.[name];
    const title = (typeof given === 'string' && given) || tool.title || humanise(name);
    const answer = byRule() ?? (await this.prompts.ask(approvalPrompt(call, title), signal, byRule));
    if (!('approved' in answer && answer.approved))
      throw new Error(`The user denied this call${'reason' in answer ? `: ${answer.reason}` : '.'}`);
    if (answer.always) rules?.note(call, answer);
    this.#approved.set(toolKey, { ...call, input: answer.input ?? input });
    return answer.input ?? input;
  }
}
