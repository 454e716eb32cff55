import type { Protocol } from '../protocol.js';
import { AgUiDecoder } from './decoder.js';
import { encodeRequest } from './encoder.js';
import { importMessages } from './importer.js';

export const agUi: Protocol = {
  // With anything wider, the official encoder answers in protobuf.
  accept: 'text/event-stream',
  encode: encodeRequest,
  importMessages,
  recognises: ({ type }) =>
    /^(RUN|STEP|TEXT_MESSAGE|TOOL_CALL|REASONING|THINKING|STATE|MESSAGES|ACTIVITY)_/.test(String(type)),
  createDecoder: (request, limits) => new AgUiDecoder(request, limits),
};
