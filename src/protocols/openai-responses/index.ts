import type { Protocol } from '../protocol.js';
import { SIGNATURES } from '../signatures.js';
import { COMMON_FILES } from '../shared/files.js';
import { ResponsesDecoder } from './decoder.js';
import { encodeRequest } from './encoder.js';

const openAiResponses: Protocol = {
  accept: 'text/event-stream, application/json',
  fileTypes: `${COMMON_FILES}, .doc, .docx, .odt, .rtf, .ppt, .pptx, .xls, .xlsx`,
  encode: encodeRequest,
  recognises: SIGNATURES['openai-responses'],
  createDecoder: () => new ResponsesDecoder(),
};

export default openAiResponses;
