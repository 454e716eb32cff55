import type { AgentEvent } from '../../core/events.js';
import { dataUrl } from '../../core/files/data-urls.js';
import { newId } from '../../core/util/ids.js';
import { asId, asRecord, asString, type JsonObject, toText } from '../../core/json/json.js';
import { deltaOf, endFor, STEP_START } from '../shared/model-output.js';
import { failureIn, usageEvents } from '../shared/reading.js';

/** The name of the data parts that hold a message's annotations. */
export const ANNOTATION = 'annotation';

const STEP_END: AgentEvent[] = [{ type: 'text-end' }, { type: 'reasoning-end' }];

/** Reads the line `CODE:json`. `steps` collects the tokens of the response's steps. */
export function decodeLine({ code, value }: JsonObject, steps: JsonObject[] = []): AgentEvent[] {
  const fields = asRecord(value);
  const items = Array.isArray(value) ? value : [];
  const toolCallId = asId(fields.toolCallId) ?? '';
  const name = asString(fields.toolName) ?? '';
  switch (code) {
    case '0':
      return deltaOf('text', value);
    case 'g':
      return deltaOf('reasoning', value);
    case 'j':
      return [{ type: 'reasoning-delta', text: '', wire: { v4: fields.signature } }, { type: 'reasoning-end' }];
    case 'i':
      return [{ type: 'reasoning-end' }, { type: 'marker', value: { v4: fields.data } }];
    case 'h':
      return [
        { type: 'source', id: asId(fields.id) ?? newId(), url: asString(fields.url), title: asString(fields.title) },
      ];
    case 'k': {
      const mediaType = toText(fields.mimeType);
      return [{ type: 'file', mediaType, url: dataUrl(mediaType, toText(fields.data)) }];
    }
    case '2':
      // Items have no name, but applications commonly tell them apart by a `type`.
      return items.map((data) => ({ type: 'data', name: asId(asRecord(data).type) ?? 'data', data }));
    case '8':
      return items.map((data) => ({ type: 'data', name: ANNOTATION, data }));
    case 'b':
      return [{ type: 'tool-start', toolCallId, name }];
    case 'c':
      return [{ type: 'tool-input-delta', toolCallId, text: toText(fields.argsTextDelta) }];
    case '9':
      return [{ type: 'tool-input', toolCallId, name, input: fields.args ?? undefined }];
    case 'a':
      return [{ type: 'tool-result', toolCallId, output: fields.result }];
    case 'f':
      return [STEP_START];
    case 'e':
      steps.push(asRecord(fields.usage));
      return [...usageEvents([], undefined, steps), ...(fields.isContinued ? [] : STEP_END)];
    case 'd':
      return [...usageEvents([asRecord(fields.usage)], undefined, steps), endFor(fields.finishReason)];
    case '3':
      return [failureIn({ error: value })];
    default:
      return [];
  }
}
