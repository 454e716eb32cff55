// Reads the older stream, `/threads/ID/runs/stream`. An event's name is its mode and then its namespace.
import { asRecord, asRecords, asString, type Json, type JsonObject, toText } from '../../toolkit/core.js';
import type { Frame } from '../../toolkit/protocols.js';
import { contentOf, kindOf, speakerOf } from './content.js';
import { type Decoder, type Ending, failure, isMiddleware } from './decoder.js';
import type { Reply } from './reply.js';

export const STREAM_MODES = ['messages-tuple', 'values', 'updates', 'tasks', 'custom'];

export function endingOf(status: Json | undefined): Ending | undefined {
  if (status === 'pending' || status === 'running') return undefined;
  if (status === 'error' || status === 'timeout') return failure(undefined);
  return { type: 'run-end', status: status === 'interrupted' ? status : 'completed' };
}

export class RunDecoder implements Decoder {
  /** The id of each call by its message and index, since only its first chunk has it. */
  readonly #callIds = new Map<string, string>();

  constructor(private readonly reply: Reply) {}

  decode({ event = '', data }: Frame): Ending | undefined {
    const { reply } = this;
    const [mode, ...namespace] = event.split('|');
    const fields = asRecord(data);
    if (mode === 'end') return endingOf(fields.status);
    if (mode === 'error') return failure(fields.message ?? fields.error ?? data);
    if (mode === 'values') reply.values(namespace, data);
    if (mode === 'updates') for (const found of asRecords(fields.__interrupt__)) reply.interrupt(namespace, found);
    if (mode === 'custom') reply.emit(reply.graphs.root.scope, { type: 'custom', name: mode, value: data });
    if (mode === 'messages' && Array.isArray(data)) this.#chunk(namespace, asRecord(data[0]), asRecord(data[1]));
    if (mode === 'tasks') this.#task(namespace, fields);
    return undefined;
  }

  /** Only a task's input says which call it runs. */
  #task(namespace: string[], { id, name, input }: JsonObject): void {
    const { lg_tool_call: inJavaScript, tool_call: inPython } = asRecord(input);
    for (const call of asRecords(Array.isArray(input) ? input : [inJavaScript ?? inPython]))
      if (call.args) this.reply.runCall([...namespace, `${toText(name)}:${toText(id)}`], toText(call.id));
  }

  #chunk(namespace: string[], chunk: JsonObject, metadata: JsonObject): void {
    const { reply } = this;
    const kind = kindOf(chunk);
    if (kind === 'tool') return reply.result(reply.graphs.get(namespace).scope, chunk);
    if (kind !== 'ai' || !chunk.id || isMiddleware(toText(metadata.langgraph_node))) return;
    const agent = speakerOf({ name: metadata.lc_agent_name ?? null });
    const task = asString(metadata.langgraph_checkpoint_ns)?.split('|') ?? [...namespace, ''];
    const graph = reply.graphs.ofTask(task, { clue: agent });
    const draft = reply.draft(graph, toText(chunk.id), agent ?? graph.agent);
    if (!draft || draft.kept) return;
    for (const part of contentOf(chunk)) reply.write(draft, part);
    for (const { id, name, index, args } of asRecords(chunk.tool_call_chunks)) {
      const key = `${draft.id} ${toText(index)}`;
      if (id && id !== this.#callIds.get(key)) {
        this.#callIds.set(key, toText(id));
        reply.startCall(draft, toText(id), toText(name));
      }
      const toolCallId = this.#callIds.get(key);
      if (toolCallId && args) reply.emit(graph.scope, { type: 'tool-input-delta', toolCallId, text: toText(args) });
    }
    reply.count(draft, chunk);
  }
}
