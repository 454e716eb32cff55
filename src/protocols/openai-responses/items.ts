import type { AgentEvent } from '../../core/events.js';
import { dataUrl } from '../../core/files/data-urls.js';
import { newId } from '../../core/util/ids.js';
import { asId, asRecord, asRecords, asString, type Json, type JsonObject, pick, toText } from '../../core/json/json.js';
import { citer, deltaOf, inputIn, placeOfResult } from '../shared/model-output.js';
import { errorMessageIn } from '../shared/reading.js';

/** An output item as far as it has arrived. */
export interface Item {
  /** Its text or reasoning so far. */
  shown: string;
  /** The summary paragraph that `shown` ends in. */
  paragraph?: Json;
  toolCallId?: string;
  isDone?: boolean;
}

/** A call that has a `call_id` waits for an output item, from either side. The provider runs the others. */
export const isHosted = (item: JsonObject): boolean => !item.call_id && item.type !== 'function_call';

/** The provider adds `created_by` to an item and to the pieces of its output, and does not take it back. */
function asInput({ created_by: _author, ...item }: JsonObject): JsonObject {
  return Array.isArray(item.output) ? { ...item, output: asRecords(item.output).map(asInput) } : item;
}

/** Turns the output items of one response into events. */
export class ItemReader {
  readonly cite = citer();
  isRefusal = false;

  start(item: Item, fields: JsonObject): AgentEvent[] {
    const type = toText(fields.type);
    if (item.toolCallId || !/_call$|approval_request$/.test(type)) return [];
    // An approved call has an id of its own, and goes on in the card of its request.
    const toolCallId = (item.toolCallId = asId(fields.call_id ?? fields.approval_request_id ?? fields.id) ?? newId());
    const name = asString(fields.name) ?? type.replace(/_call$/, '');
    const wire = isHosted(fields)
      ? { providerExecuted: true, ...(!fields.approval_request_id && { responses: {} }) }
      : undefined;
    return [{ type: 'tool-start', toolCallId, name, plainInput: type === 'custom_tool_call', wire }];
  }

  /** The finished item is authoritative, so whatever the deltas left out is added now. */
  finish(item: Item, received: JsonObject): AgentEvent[] {
    if (item.isDone) return [];
    item.isDone = true;
    const fields = asInput(received);
    const start = this.start(item, fields);
    if (item.toolCallId) return [...start, ...finishCall(item.toolCallId, fields)];
    const answered = /(call|search)_output$/.test(toText(fields.type)) && asId(fields.call_id);
    if (answered)
      return [outcomeOf(answered, fields, { providerExecuted: true, result: fields }), placeOfResult(answered)];

    const kept: AgentEvent = { type: 'marker', value: { responses: fields } };
    const content = asRecords(fields.content);
    const rest = (whole: string): string => (whole.startsWith(item.shown) ? whole.slice(item.shown.length) : '');
    const text = asString(fields.content) ?? content.map((part) => toText(part.text ?? part.refusal)).join('');
    if (fields.type === 'reasoning') {
      const summary = asRecords(fields.summary)
        .map((part) => toText(part.text))
        .join('\n\n');
      return [...deltaOf('reasoning', rest(summary || text)), { type: 'reasoning-end' }, kept];
    }
    // A request may add tools only in the developer's role.
    if (fields.type !== 'message') return fields.type && (fields.role ?? 'developer') === 'developer' ? [kept] : [];
    this.isRefusal ||= content.some(({ refusal }) => refusal);
    const wire = pick(fields, 'id', 'phase');
    return [
      ...deltaOf('text', rest(text)),
      { type: 'text-end', wire: wire && { responses: wire } },
      ...content.flatMap(({ annotations }) => asRecords(annotations).flatMap(this.cite)),
    ];
  }
}

function outcomeOf(toolCallId: string, item: JsonObject, wire?: JsonObject): AgentEvent {
  const output = item.output ?? item.results ?? item.outputs ?? item.tools;
  if (item.error || item.status === 'failed' || item.status === 'incomplete') {
    const error = errorMessageIn(item.error) ?? toText(asRecord(item.error).content ?? item.error ?? output ?? '');
    return { type: 'tool-error', toolCallId, error, wire };
  }
  return { type: 'tool-result', toolCallId, output, text: asString(output), withheld: output == null, wire };
}

function finishCall(toolCallId: string, item: JsonObject): AgentEvent[] {
  const { type, approval_request_id: requestId } = item;
  const input =
    'arguments' in item
      ? inputIn(item.arguments)
      : { input: item.input ?? item.action ?? pick(item, 'queries', 'code', 'operation', 'actions') };
  // The card of an approved call is in an earlier response, so a marker holds the place of the call itself.
  const events: AgentEvent[] = [
    { type: 'tool-input', toolCallId, ...input },
    { type: 'tool-wire', toolCallId, wire: { [requestId ? 'result' : 'responses']: item } },
  ];
  if (requestId) events.push({ type: 'marker', value: { responses: item } });
  if (!isHosted(item)) return events;
  if (type === 'mcp_approval_request')
    return [...events, { type: 'approval-request', toolCallId, approval: { id: toolCallId } }];

  events.push(outcomeOf(toolCallId, item));
  if (type === 'image_generation_call' && item.result) {
    const mediaType = `image/${asString(item.output_format) ?? 'png'}`.replace('svg', 'svg+xml');
    events.push({ type: 'file', mediaType, url: dataUrl(mediaType, toText(item.result)) });
  }
  return events;
}
