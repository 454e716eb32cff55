import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import type { CallbackManagerForLLMRun } from '@langchain/core/callbacks/manager';
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessageChunk, type AIMessageChunkFields, type BaseMessage } from '@langchain/core/messages';
import { ChatGenerationChunk, type ChatResult } from '@langchain/core/outputs';
import { nextMove } from './script.js';
import type { Move } from './turn.js';

/** A pause before each move, in tokens. */
const THINKING_TIME = 16;

const tokensOf = (text: string): string[] => text.match(/[\0-\x7f]{1,6}|[^\0-\x7f]{1,2}/gu) ?? [];
/** Input goes faster than prose, or the story would take a minute. */
const piecesOf = (json: string): string[] => json.match(/.{1,16}/gsu) ?? [];

function* fieldsOf({ reasoning: thoughts = '', text = '', calls = [] }: Move): Generator<AIMessageChunkFields> {
  for (const reasoning of tokensOf(thoughts)) yield { content: [{ type: 'reasoning', reasoning, index: 0 }] };
  for (const content of tokensOf(text)) yield { content };
  for (const [index, { name, input }] of calls.entries()) {
    yield { content: '', tool_call_chunks: [{ index, id: `call_${randomUUID().slice(0, 8)}`, name, args: '' }] };
    for (const args of piecesOf(JSON.stringify(input))) yield { content: '', tool_call_chunks: [{ index, args }] };
  }
}

/** Stands in for a language model: it streams the next move of a fixed script, token by token. */
export class ScriptedModel extends BaseChatModel {
  constructor(
    private readonly attempt: number,
    private readonly paceMs: number,
  ) {
    super({});
  }

  _llmType(): string {
    return 'scripted';
  }

  override bindTools(): this {
    return this;
  }

  override async *_streamResponseChunks(
    messages: BaseMessage[],
    { signal }: this['ParsedCallOptions'],
    run?: CallbackManagerForLLMRun,
  ): AsyncGenerator<ChatGenerationChunk> {
    const move = nextMove(messages, this.attempt);
    const id = randomUUID();
    await pause(this.paceMs * THINKING_TIME, undefined, { signal });
    for (const fields of fieldsOf(move)) {
      const message = new AIMessageChunk({ ...fields, id });
      const chunk = new ChatGenerationChunk({ text: message.text, message });
      yield chunk;
      await run?.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, { chunk });
      // Even a timer of no length takes a millisecond.
      if (this.paceMs) await pause(this.paceMs, undefined, { signal });
    }
    if (move.failure) throw new Error(move.failure);
  }

  async _generate(messages: BaseMessage[], options: this['ParsedCallOptions']): Promise<ChatResult> {
    const chunks: ChatGenerationChunk[] = [];
    for await (const chunk of this._streamResponseChunks(messages, options)) chunks.push(chunk);
    return { generations: [chunks.reduce((whole, chunk) => whole.concat(chunk))] };
  }
}
