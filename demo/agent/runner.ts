import { randomUUID } from 'node:crypto';
import { toUIMessageStream } from '@ai-sdk/langchain';
import { AIMessage, type BaseMessage } from '@langchain/core/messages';
import type { StructuredToolInterface } from '@langchain/core/tools';
import { Command, MemorySaver } from '@langchain/langgraph';
import type { UIMessageChunk } from 'ai';
import { HTTPException } from 'hono/http-exception';
import { createAgent, type Decision, humanInTheLoopMiddleware, todoListMiddleware } from 'langchain';
import { linesFor } from './lines.js';
import type { ModelFor } from './model.js';
import { ownWords } from './turn.js';

const INSTRUCTIONS =
  'You help people with agent-ui-elements, a library of Web Components. Search its manual before you answer a ' +
  'question about it, and cite results by number, as in [1]. Show a plan for any job of several steps. Answer in the ' +
  'language of the user.';

export interface Verdict {
  toolCallId: string;
  approved: boolean;
  reason?: string;
  input?: Record<string, unknown>;
}

export type Chunks = AsyncIterable<UIMessageChunk>;

/** One turn of a thread. Its checkpoint lets it stop for an approval and go on in a later request. */
interface Turn {
  id: string;
  /** Which of the user's messages it answers. */
  question: number;
  prompt: string;
  attempt: number;
  checkpointer: MemorySaver;
  tools: StructuredToolInterface[];
  /** The calls that wait for approval, in the order that the agent asked. */
  waiting: string[];
}

function decisionFor({ approved, reason, input }: Verdict): Decision {
  if (!approved) return { type: 'reject', message: `The user denied this call. ${reason ?? ''}`.trim() };
  return input ? { type: 'edit', editedAction: { name: 'send_mail', args: input } } : { type: 'approve' };
}

/** Runs the LangChain agent and gives what it does as AI SDK chunks. The history is the client's. */
export class Runner {
  readonly #turns = new Map<string, Turn>();

  constructor(
    private readonly modelFor: ModelFor,
    private readonly createTools: () => StructuredToolInterface[],
  ) {}

  start(threadId: string, history: BaseMessage[], signal: AbortSignal): Chunks {
    const question = history.filter(({ type }) => type === 'human').length;
    const last = this.#turns.get(threadId);
    const attempt = last?.question === question ? last.attempt + 1 : 1;
    const prompt = ownWords(history.findLast(({ type }) => type === 'human')?.text ?? '');
    const turn: Turn = {
      id: randomUUID(),
      question,
      prompt,
      attempt,
      checkpointer: new MemorySaver(),
      tools: this.createTools(),
      waiting: [],
    };
    this.#turns.set(threadId, turn);
    // A step that only reasoned comes back empty, and providers refuse an empty message.
    const messages = history.filter((item) => !AIMessage.isInstance(item) || item.text || item.tool_calls?.length);
    return this.#run(turn, { messages }, [], signal);
  }

  waitingIn(threadId: string): readonly string[] {
    return this.#turns.get(threadId)?.waiting ?? [];
  }

  resume(threadId: string, verdicts: Verdict[], signal: AbortSignal): Chunks {
    const turn = this.#turns.get(threadId);
    const ordered = turn?.waiting.flatMap((id) => verdicts.find(({ toolCallId }) => toolCallId === id) ?? []) ?? [];
    if (!turn || !ordered.length || ordered.length < turn.waiting.length) {
      throw new HTTPException(409, { message: 'These answers do not match the calls that wait for approval.' });
    }
    // From here on the same answer finds nothing waiting, so a mail cannot go twice.
    turn.waiting = [];
    return this.#run(turn, new Command({ resume: { decisions: ordered.map(decisionFor) } }), ordered, signal);
  }

  async *#run(
    turn: Turn,
    input: { messages: BaseMessage[] } | Command,
    verdicts: Verdict[],
    signal: AbortSignal,
  ): Chunks {
    const agent = createAgent({
      model: this.modelFor(turn.attempt),
      tools: turn.tools,
      systemPrompt: INSTRUCTIONS,
      checkpointer: turn.checkpointer,
      middleware: [todoListMiddleware(), humanInTheLoopMiddleware({ interruptOn: { send_mail: true } })],
    });
    const stream = await agent.stream(input, {
      configurable: { thread_id: turn.id },
      streamMode: ['values', 'messages'],
      recursionLimit: 200,
      signal,
    });
    const denied = verdicts.filter(({ approved }) => !approved).map(({ toolCallId }) => toolCallId);
    for await (const chunk of toUIMessageStream(stream)) {
      if (chunk.type === 'tool-approval-request') {
        turn.waiting.push(chunk.toolCallId);
        yield { ...chunk, reason: linesFor(turn.prompt).mailImpact };
      } else if (chunk.type === 'tool-output-error' && denied.includes(chunk.toolCallId)) {
        yield { type: 'tool-output-denied', toolCallId: chunk.toolCallId };
      } else {
        yield chunk;
      }
    }
  }
}
