// Reads the current stream, `/threads/ID/stream/events`.
import { asRecord, asString, type Json, type JsonObject, newId, toText } from '../../toolkit/core.js';
import type { Frame } from '../../toolkit/protocols.js';
import { kindOf, messagesIn, readBlock, sourcesIn } from './content.js';
import { type Decoder, type Ending, failure, isMiddleware } from './decoder.js';
import { nodeOf, type Scope } from './graphs.js';
import type { Draft, Reply } from './reply.js';

/** How much of a block has been shown, and for a call its id. */
interface Block {
  shown: number;
  callId?: string;
}

interface Writing {
  draft: Draft;
  blocks: Map<Json | undefined, Block>;
}

export class EventDecoder implements Decoder {
  /** By the model's run, since several can write at once. */
  readonly #writing = new Map<string, Writing | undefined>();
  /** A tool that threw may yet be tried again, so its error counts only if the run fails. */
  readonly #errors: { scope: Scope; toolCallId: string; error: string }[] = [];
  readonly #outputs = new Map<string, string>();

  constructor(private readonly reply: Reply) {}

  decode({ data: event }: Frame): Ending | undefined {
    const { reply } = this;
    const { method, params } = asRecord(event);
    const { namespace: path, node, data: given } = asRecord(params);
    const namespace = Array.isArray(path) ? path.map((segment) => toText(segment)) : [];
    const data = asRecord(given);
    // A server names the node either in the namespace or beside it.
    const task = node && nodeOf(namespace.at(-1)) !== node ? [...namespace, toText(node)] : namespace;
    if (method === 'lifecycle') return this.#lifecycle(namespace, data);
    if (method === 'values') reply.values(namespace, given);
    if (method === 'messages') this.#message(task, data);
    if (method === 'tools') this.#tool(task, data);
    if (method === 'input.requested')
      reply.interrupt(namespace, { id: toText(data.interrupt_id), value: data.payload ?? null });
    if (method === 'custom')
      reply.emit(reply.graphs.root.scope, { type: 'custom', name: asString(data.name) ?? method, value: data.payload });
    return undefined;
  }

  #lifecycle(namespace: string[], { event, cause, error }: JsonObject): Ending | undefined {
    const { reply } = this;
    const callId = asString(asRecord(cause).tool_call_id);
    if (callId) reply.graphs.noteCall(namespace, callId);
    if (namespace.length) return undefined;
    if (event === 'completed' || event === 'interrupted') return { type: 'run-end', status: event };
    if (event !== 'failed') return undefined;
    for (const { scope, ...call } of this.#errors)
      if (!scope.calls.get(call.toolCallId)?.hasResult) reply.emit(scope, { type: 'tool-error', ...call });
    return failure(error);
  }

  #tool(namespace: string[], { event, tool_call_id: id, output, delta, message }: JsonObject): void {
    const { reply } = this;
    const toolCallId = toText(id);
    const { scope } = reply.graphs.get(namespace.slice(0, -1));
    // The graph's values bring the result of a call that cannot be placed.
    if (!scope.calls.has(toolCallId)) return;
    if (event === 'tool-started') reply.runCall(namespace, toolCallId);
    if (event === 'tool-error') this.#errors.push({ scope, toolCallId, error: toText(message) });
    if (event === 'tool-output-delta') {
      const key = `${scope.within.join()} ${toolCallId}`;
      const text = (this.#outputs.get(key) ?? '') + toText(delta);
      this.#outputs.set(key, text);
      reply.emit(scope, { type: 'tool-result', toolCallId, output: text, preliminary: true });
    }
    if (event !== 'tool-finished') return;
    // A tool gives its message, or a command that holds it.
    for (const result of [asRecord(output), ...messagesIn(asRecord(output).update)])
      if (result.tool_call_id === toolCallId) reply.result(scope, result);
  }

  #message(task: string[], data: JsonObject): void {
    const { reply } = this;
    const { event, index, usage, responseMetadata } = data;
    const key = `${task.join('|')} ${toText(data.run_id)}`;
    if (event === 'message-start') {
      const isShown = kindOf({ role: data.role ?? 'ai' }) === 'ai' && !isMiddleware(nodeOf(task.at(-1)));
      const draft = isShown && reply.draft(reply.graphs.ofTask(task), toText(data.id) || newId());
      this.#writing.set(key, draft ? { draft, blocks: new Map() } : undefined);
    }
    const { draft, blocks } = this.#writing.get(key) ?? {};
    if (!draft || !blocks) return;
    if (event === 'message-finish') {
      reply.endText(draft);
      reply.count(draft, { usage_metadata: usage, response_metadata: responseMetadata });
    }
    if (!toText(event).startsWith('content-block-')) return;
    const block = blocks.get(index) ?? { shown: 0 };
    blocks.set(index, block);
    const { fields, ...delta } = asRecord(data.delta);
    if (data.delta && !fields) this.#grow(draft, block, delta);
    else this.#show(draft, block, asRecord(data.content ?? fields), event === 'content-block-finish');
  }

  #grow(draft: Draft, block: Block, { type, text, reasoning, args }: JsonObject): void {
    const piece = toText(text ?? reasoning ?? args);
    block.shown += piece.length;
    if (type === 'text-delta') this.reply.write(draft, { type: 'text', text: piece });
    if (type === 'reasoning-delta') this.reply.write(draft, { type: 'reasoning', text: piece });
    if (type === 'tool-call-delta' && block.callId)
      this.reply.emit(draft.graph.scope, { type: 'tool-input-delta', toolCallId: block.callId, text: piece });
  }

  /** Takes a block as it stands, of which some may have been shown. */
  #show(draft: Draft, block: Block, content: JsonObject, isWhole: boolean): void {
    const { reply } = this;
    const { type, id, name, args, tool_call_id: callId, output, status } = content;
    if (/^(server_)?tool_call$/.test(toText(type))) {
      if (isWhole) reply.completeCall(draft, toText(id), toText(name), args ?? {});
    } else if (/tool_call_chunk$/.test(toText(type))) {
      if (!block.callId && id && name) reply.startCall(draft, (block.callId = toText(id)), toText(name));
      const rest = toText(args).slice(block.shown);
      if (rest && block.callId) this.#grow(draft, block, { type: 'tool-call-delta', args: rest });
    } else if (/^server_tool(_call)?_result$/.test(toText(type))) {
      const result = { tool_call_id: callId ?? content.toolCallId ?? null, status: status ?? null };
      if (isWhole) reply.result(draft.graph.scope, { ...result, content: toText(output) });
    } else {
      const [part] = readBlock(content);
      if (part && 'text' in part) {
        reply.write(draft, { ...part, text: part.text.slice(block.shown) });
        block.shown = Math.max(block.shown, part.text.length);
      } else if (part && isWhole) reply.write(draft, part);
      if (isWhole) for (const source of sourcesIn(content)) reply.write(draft, source);
    }
  }
}
