import { asRecord, DEFAULT_LIMITS, type Json, type JsonObject, parseIfJson, toText } from '../../toolkit/core.js';
import type { RecordedEntry, Recording } from './recording.js';
import { closeGaps, maskUrls } from './redact.js';

/** The fields in which frames carry pieces of text. */
const STREAMED_FIELD = /(delta|content|text|arg\w*|json)$/i;
/** These events end every streamed text. */
const ENDS_STREAMS = /^(run-(end|continue)|reply-reset|marker)$/;

type Piece = [text: string, replace?: (text: string) => void];

/** A frame that carried part of a secret loses its raw text, since it may repeat the piece anywhere. */
function add(stream: Piece[], entry: RecordedEntry, holder: JsonObject, name: string): void {
  const text = holder[name];
  const replace = (rest: string): void => {
    holder[name] = rest;
    entry.raw &&= '…';
  };
  if (typeof text === 'string') stream.push([text, replace]);
}

/**
 * Removes, in place, the credentials that no single entry shows because they were streamed in pieces. The pieces of
 * each text are joined, masked and cut apart again.
 */
export function redactStreams({ start, running, entries }: Recording): void {
  const streams: Piece[][] = [];
  const open = new Map<string, Piece[]>();
  const begin = (key: string): Piece[] => {
    const stream: Piece[] = [];
    streams.push(stream);
    open.set(key, stream);
    return stream;
  };
  const streamOf = (key: string, fallback = key): Piece[] => open.get(key) ?? open.get(fallback) ?? begin(key);

  // Not all text becomes a delta event, so the rest is followed by its place in the frame or custom event.
  const addFields = (entry: RecordedEntry, holder: object, path: string): void => {
    for (const [name, value] of Object.entries(holder) as [string, unknown][]) {
      if (value && typeof value === 'object') addFields(entry, value, `${path}.${name}`);
      else if (STREAMED_FIELD.test(name)) add(streamOf(`${path}.${name}`), entry, holder as JsonObject, name);
    }
  };

  // The log may begin in the middle of a text.
  for (const part of (running && start.messages.at(-1)?.parts) || []) {
    const { id, text, content, input } = asRecord(part);
    begin(part.type + toText(id)).push([toText(text ?? content ?? input).replace(/"[\]}]+$/, '')]);
  }

  let artifactId: Json | undefined;
  let results = 0;
  for (const entry of entries) {
    const json = entry.raw?.replace(/^event:.*/, '') ?? '';
    const frame = asRecord(parseIfJson(json, DEFAULT_LIMITS.jsonDepth));
    if (entry.kind === 'frame') addFields(entry, frame, toText(frame.type));
    entry.events.forEach((event, index) => {
      const { type } = event;
      const fields = asRecord(event);
      const update = asRecord(fields.artifact ?? fields.data);
      const isUpdate = 'delta' in update || 'content' in update;
      const id = toText(isUpdate ? (artifactId = update.id || fields.id || artifactId) : fields.toolCallId);
      // A resumed response repeats events that are not applied again, so those are a text of their own.
      const kind = (entry.applied.includes(index) ? '' : 'repeated ') + (isUpdate ? 'artifact' : type.split('-')[0]);
      // As in the store, text with no id of its own starts anew below a call.
      const key = kind + (id || toText([fields.partId ?? results, fields.messageId ?? '']));
      if (type === 'tool-result') results++;
      if (type === 'custom') addFields(entry, event, event.name);
      if (ENDS_STREAMS.test(type)) open.clear();
      if (/-(start|end)$/.test(type) || update.content) begin(key);
      if (isUpdate || type.endsWith('-delta'))
        for (const name of ['content', 'delta', 'text'])
          add(streamOf(key, kind + id), entry, isUpdate ? update : fields, name);
    });
  }

  for (const stream of streams) {
    const masked = maskUrls(stream.map(([text]) => text).join(''));
    let end = 0;
    for (const [text, replace] of stream) {
      const rest = masked.slice(end, (end += text.length));
      if (rest !== text) replace?.(closeGaps(rest));
    }
  }
}
