import type { Protocol } from '../protocol.js';
import { COMMON_FILES } from '../shared/files.js';
import { ResponsesDecoder } from './decoder.js';
import { encodeRequest } from './encoder.js';
import { importItems } from './importer.js';

export const openAiResponses: Protocol = {
  accept: 'text/event-stream, application/json',
  fileTypes: `${COMMON_FILES}, .doc, .docx, .odt, .rtf, .ppt, .pptx, .xls, .xlsx`,
  encode: encodeRequest,
  importMessages: importItems,
  recognises: ({ type, object }) => object === 'response' || String(type).startsWith('response.'),
  createDecoder: () => new ResponsesDecoder(),
};
