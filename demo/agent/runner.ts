import { randomUUID } from 'node:crypto';
import { toUIMessageStream } from '@ai-sdk/langchain';
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage, type BaseMessage, ToolMessage } from '@langchain/core/messages';
import type { StructuredToolInterface } from '@langchain/core/tools';
import { Command, MemorySaver } from '@langchain/langgraph';
import type { UIMessageChunk } from 'ai';
import { HTTPException } from 'hono/http-exception';
import { createAgent, humanInTheLoopMiddleware, todoListMiddleware } from 'langchain';
import { checkVerdict, decisionFor, INTERRUPTS, type Verdict } from './approvals.js';
import { CutWatcher, reportResults } from './guards.js';
import { linesFor } from './lines.js';
import type { ModelFor } from './model.js';
import { readTurn } from './turn.js';

const INSTRUCTIONS =
  'You help people with agent-ui-elements, a library of Web Components. Search its manual before you answer a ' +
  'question about it, and cite results by number, as in [1]. Show a plan for any job of several steps. Answer in the ' +
  'language of the user. If a call may have run, say so, and do not make it again unless the user asks.';

export type Chunks = AsyncIterable<UIMessageChunk>;

/** The error that a chunk ends the run with, for protocols that cannot say why an answer finished. */
export function errorIn(chunk: UIMessageChunk): { code: string; message: string } | undefined {
  if (chunk.type === 'error') return { code: 'agent_failed', message: chunk.errorText };
  const reason = chunk.type === 'finish' && chunk.finishReason;
  if (reason === 'length') return { code: 'max_tokens', message: 'The answer was cut off at the token limit.' };
  if (reason === 'content-filter') return { code: 'content_filter', message: 'The answer was cut off by a filter.' };
  return undefined;
}

/** One turn of a thread. Its checkpoint lets it stop for an approval and go on in a later request. */
interface Turn {
  id: string;
  threadId: string;
  /** Which of the user's messages it answers. */
  question: number;
  prompt: string;
  attempt: number;
  model: BaseChatModel;
  checkpointer: MemorySaver;
  tools: StructuredToolInterface[];
  /** The tools of the calls that wait for approval, by call, in the order that the agent asked. */
  waiting: Map<string, string>;
}

/** Runs the LangChain agent and gives what it does as AI SDK chunks. The history is the client's. */
export class Runner {
  readonly #turns = new Map<string, Turn>();
  /** The results of mails by thread and call, for a page that was stopped or reloaded before one reached it. */
  readonly #mailResults = new Map<string, ToolMessage>();

  constructor(
    private readonly modelFor: ModelFor,
    private readonly createTools: (model: BaseChatModel, history: BaseMessage[]) => StructuredToolInterface[],
  ) {}

  start(threadId: string, history: BaseMessage[], signal: AbortSignal): Chunks {
    const question = history.filter(({ type }) => type === 'human').length;
    const last = this.#turns.get(threadId);
    const { prompt } = readTurn(history, 1);
    const attempt = last?.question === question && last.prompt === prompt ? last.attempt + 1 : 1;
    const model = this.modelFor(attempt);
    const turn: Turn = {
      id: randomUUID(),
      threadId,
      question,
      prompt,
      attempt,
      model,
      checkpointer: new MemorySaver(),
      tools: this.createTools(model, history),
      waiting: new Map(),
    };
    this.#turns.set(threadId, turn);
    // A step that only reasoned comes back empty, and providers refuse an empty message.
    const messages = history
      .filter((item) => !AIMessage.isInstance(item) || item.text || item.tool_calls?.length)
      .map(
        (item) => (ToolMessage.isInstance(item) && this.#mailResults.get(`${threadId} ${item.tool_call_id}`)) || item,
      );
    return this.#run(turn, { messages }, [], signal);
  }

  waitingIn(threadId: string): ReadonlyMap<string, string> {
    return this.#turns.get(threadId)?.waiting ?? new Map();
  }

  resume(threadId: string, verdicts: Verdict[], signal: AbortSignal): Chunks {
    const turn = this.#turns.get(threadId);
    const waiting = this.waitingIn(threadId);
    const ordered = [...waiting.keys()].flatMap((id) => verdicts.find(({ toolCallId }) => toolCallId === id) ?? []);
    if (!turn || !ordered.length || ordered.length < waiting.size) {
      throw new HTTPException(409, { message: 'These answers do not match the calls that wait for approval.' });
    }
    for (const verdict of ordered) checkVerdict(verdict, waiting);
    const decisions = ordered.map((verdict) => decisionFor(verdict, waiting));
    // From here on the same answer finds nothing waiting, so a mail cannot go twice.
    turn.waiting = new Map();
    return this.#run(turn, new Command({ resume: { decisions } }), ordered, signal);
  }

  async *#run(
    turn: Turn,
    input: { messages: BaseMessage[] } | Command,
    verdicts: Verdict[],
    signal: AbortSignal,
  ): Chunks {
    const watcher = new CutWatcher();
    const agent = createAgent({
      model: turn.model,
      tools: turn.tools,
      systemPrompt: INSTRUCTIONS,
      checkpointer: turn.checkpointer,
      middleware: [
        todoListMiddleware(),
        watcher.middleware,
        reportResults((result) => {
          if (result.name === 'send_mail') this.#mailResults.set(`${turn.threadId} ${result.tool_call_id}`, result);
        }),
        humanInTheLoopMiddleware({ interruptOn: INTERRUPTS }),
      ],
    });
    const stream = await agent.stream(input, {
      configurable: { thread_id: turn.id },
      streamMode: ['values', 'messages', 'custom'],
      callbacks: [watcher],
      recursionLimit: 200,
      signal,
    });
    const denied = verdicts.filter(({ approved }) => !approved).map(({ toolCallId }) => toolCallId);
    const lines = linesFor(turn.prompt);
    const names = new Map<string, string>();
    for await (const chunk of toUIMessageStream(stream)) {
      if ('toolName' in chunk) names.set(chunk.toolCallId, chunk.toolName);
      if (chunk.type === 'tool-approval-request') {
        const name = names.get(chunk.toolCallId) ?? '';
        turn.waiting.set(chunk.toolCallId, name);
        yield { ...chunk, reason: name === 'send_mail' ? lines.mailImpact : lines.editImpact };
      } else if (chunk.type === 'tool-output-error' && denied.includes(chunk.toolCallId)) {
        yield { type: 'tool-output-denied', toolCallId: chunk.toolCallId };
      } else if (chunk.type === 'error' && watcher.cut) {
        yield { type: 'finish', finishReason: watcher.cut };
      } else {
        yield chunk;
      }
    }
  }
}
