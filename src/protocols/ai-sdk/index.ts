import type { Protocol } from '../protocol.js';
import { encodeRequest } from './encoder.js';
import { importMessages } from './importer.js';
import { ReplyDecoder, resumeFieldsOf } from './mastra.js';

export const aiSdk: Protocol = {
  accept: 'text/event-stream',
  encode: (request) => ({ ...encodeRequest(request), ...resumeFieldsOf(request) }),
  importMessages,
  recognises: ({ type }) => /^((start|finish)(-step)?$|(text|reasoning|tool|source|data)-)/.test(String(type)),
  createDecoder: ({ threadId, trigger, messages }) =>
    new ReplyDecoder(threadId, trigger === 'answer' ? messages.at(-1)?.wire?.metadata : undefined),
};
