import type { Protocol } from '../protocol.js';
import { ResponsesDecoder } from './decoder.js';
import { encodeRequest } from './encoder.js';
import { importItems } from './importer.js';

export const openAiResponses: Protocol = {
  accept: 'text/event-stream, application/json',
  encode: encodeRequest,
  importMessages: importItems,
  recognises: ({ type, object }) => object === 'response' || String(type).startsWith('response.'),
  createDecoder: () => new ResponsesDecoder(),
};
