import { newId } from '../../core/util/ids.js';
import { asId, asRecord, asRecords, asString, type Json, type JsonObject, toText } from '../../core/json/json.js';
import type { Part } from '../../core/transcript.js';
import { importer, listIn, prompt, promptParts, unreadable } from '../shared/importing.js';
import { decodeLine } from './decoder.js';

type Line = [code: string, value?: Json];

/** The lines that a stored part came as. */
function linesOf(part: JsonObject): Line[] {
  const call = asRecord(part.toolInvocation);
  switch (part.type) {
    case 'text':
      return [['0', part.text], ['e']];
    case 'reasoning':
      return asRecords(part.details ?? [{ text: part.reasoning }]).flatMap((detail): Line[] =>
        detail.type === 'redacted' ? [['i', detail]] : [['g', detail.text], detail.signature ? ['j', detail] : ['e']],
      );
    case 'tool-invocation':
      return 'result' in call
        ? [
            ['9', call],
            ['a', call],
          ]
        : [['9', call]];
    case 'source':
      return [['h', part.source]];
    case 'file':
      return [['k', part]];
    default:
      return part.type === 'step-start' ? [['f']] : [];
  }
}

/** Before messages had parts, the calls of each step came first and the text last. */
function olderParts({ content, reasoning, toolInvocations }: JsonObject): JsonObject[] {
  const step = { type: 'step-start' };
  const calls = listIn(toolInvocations ?? [], 'toolInvocations').flatMap((toolInvocation, index, all) => [
    ...(index && toolInvocation.step !== all[index - 1]?.step ? [step] : []),
    { type: 'tool-invocation', toolInvocation },
  ]);
  const text = asString(content) ?? unreadable('content');
  return [{ type: 'reasoning', reasoning }, ...calls, ...(calls.length && text ? [step] : []), { type: 'text', text }];
}

export const importMessages = importer((message) => {
  const { id, role, parts, content } = message;
  if (role === 'data') return [];
  if (role !== 'assistant') {
    const files = asRecords(message.experimental_attachments).map(({ url, contentType, name }): Part => ({
      type: 'file',
      mediaType: asString(contentType) ?? 'application/octet-stream',
      url: toText(url),
      name: asString(name),
    }));
    return prompt(message, [...promptParts(parts ?? content, 'v4'), ...files]);
  }
  const lines: Line[] = [
    ...(parts ? listIn(parts, 'parts') : olderParts(message)).flatMap(linesOf),
    ['8', message.annotations],
  ];
  return [
    { type: 'message-start', messageId: asId(id) ?? newId() },
    ...lines.flatMap(([code, value]) => decodeLine({ code, value })),
  ];
});
