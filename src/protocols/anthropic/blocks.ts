import { ownError } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import { newId } from '../../core/util/ids.js';
import { asId, asRecord, asRecords, type JsonObject, toText } from '../../core/json/json.js';
import { citer, deltaOf, placeOfResult } from '../shared/model-output.js';

/** The text of a result's content, which is a string, a list of blocks or an error. */
export function textIn({ content }: JsonObject): string {
  if (!Array.isArray(content)) return toText(asRecord(content).error_code ?? content);
  return asRecords(content)
    .map(({ text }) => toText(text))
    .join('');
}

/** The result of a call that the provider ran. The block's other fields go back with it. */
function readResult(toolCallId: string, block: JsonObject): AgentEvent {
  const { content, ...result } = block;
  return block.is_error || asRecord(content).error_code
    ? { type: 'tool-error', toolCallId, error: textIn(block), wire: { result: block } }
    : { type: 'tool-result', toolCallId, output: content, wire: { result } };
}

/** A content block as far as it has arrived. */
export interface Block {
  fields: JsonObject;
  toolCallId?: string;
  /** Its input came in deltas, so the one that it started with is only a placeholder. */
  hasDeltas?: boolean;
}

/** Turns the content blocks of one message into events. */
export class BlockReader {
  #cite = citer();
  /** Citations split a text into blocks. They show as one part, and go back as they came. */
  #texts: JsonObject[] = [];

  start(block: Block): AgentEvent[] {
    const { id, name, input: _input, ...kept } = block.fields;
    const { type } = kept;
    if (type === 'text') return [...deltaOf('text', kept.text), ...asRecords(kept.citations).flatMap(this.#cite)];
    this.#texts = [];
    const end: AgentEvent = { type: 'text-end' };
    if (!toText(type).endsWith('tool_use')) return [end, ...deltaOf('reasoning', kept.thinking)];
    block.toolCallId = asId(id) ?? newId();
    const wire = { anthropic: kept, providerExecuted: type !== 'tool_use' || undefined };
    return [end, { type: 'tool-start', toolCallId: block.toolCallId, name: toText(name), wire }];
  }

  grow(block: Block, { type: _type, citation, partial_json: json, ...texts }: JsonObject): AgentEvent[] {
    const { fields, toolCallId } = block;
    if (citation) {
      fields.citations = [...asRecords(fields.citations), citation];
      return this.#cite(asRecord(citation));
    }
    if (toolCallId) {
      block.hasDeltas ||= Boolean(json);
      return [{ type: 'tool-input-delta', toolCallId, text: toText(json ?? '') }];
    }
    // Text comes in pieces. Any other delta, such as a signature or a summary, has the final values of its fields.
    const name = ['text', 'thinking'].find((name) => name in texts);
    Object.assign(fields, name ? { [name]: toText(fields[name] ?? '') + toText(texts[name] ?? '') } : texts);
    return [...deltaOf('text', texts.text), ...deltaOf('reasoning', texts.thinking)];
  }

  /** The provider has left this block out of its message. A call is then not the page's to run or to answer. */
  drop(block: Block): AgentEvent[] {
    const { toolCallId, fields } = block;
    const cause = ownError('reply_cut');
    if (toolCallId)
      return [{ type: 'tool-error', toolCallId, error: cause.message, cause, wire: { providerExecuted: true } }];
    return fields.type === 'text' ? this.stop(block) : [{ type: 'reasoning-end' }];
  }

  stop({ fields, toolCallId, hasDeltas }: Block): AgentEvent[] {
    if (toolCallId)
      return [{ type: 'tool-input', toolCallId, input: hasDeltas ? undefined : (fields.input ?? undefined) }];
    const resultOf = asId(fields.tool_use_id);
    if (resultOf) return [readResult(resultOf, fields), placeOfResult(resultOf)];
    if (fields.type !== 'text') return [{ type: 'reasoning-end' }, { type: 'marker', value: { anthropic: fields } }];

    const text = toText(fields.text);
    // A response's citations name their file, and a request's may not.
    const citations = asRecords(fields.citations).map(({ file_id: _file, ...citation }) => citation);
    // A block of white space alone is refused, so it joins the one before.
    const before = text.trim() ? undefined : this.#texts.pop();
    this.#texts.push(
      before
        ? { ...before, text: toText(before.text) + text }
        : { type: 'text', text, citations: citations.length ? citations : undefined },
    );
    const isCited = this.#texts.some((block) => block.citations);
    return isCited ? [{ type: 'text-delta', text: '', wire: { anthropic: [...this.#texts] } }] : [];
  }

  readWhole(fields: JsonObject): AgentEvent[] {
    const block = { fields };
    return [...this.start(block), ...this.stop(block)];
  }
}
