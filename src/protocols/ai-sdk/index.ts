import type { Protocol } from '../protocol.js';
import { AiSdkDecoder } from './decoder.js';
import { encodeRequest } from './encoder.js';
import { importMessages } from './importer.js';

export const aiSdk: Protocol = {
  accept: 'text/event-stream',
  encode: encodeRequest,
  importMessages,
  recognises: ({ type }) => /^((start|finish)(-step)?$|(text|reasoning|tool|source|data)-)/.test(String(type)),
  createDecoder: ({ threadId, trigger, messages }) =>
    new AiSdkDecoder(threadId, trigger === 'answer' ? messages.at(-1)?.wire?.metadata : undefined),
};
