import type { Protocol } from '../protocol.js';
import { SIGNATURES } from '../signatures.js';
import { COMMON_FILES, isText } from '../shared/files.js';
import { AnthropicDecoder } from './decoder.js';
import { encodeRequest } from './encoder.js';

const anthropic: Protocol = {
  accept: 'text/event-stream, application/json',
  headers: { 'anthropic-version': '2026-10-21' },
  fileTypes: COMMON_FILES,
  carries: (file) =>
    !/^data:/i.test(file.url) || isText(file) || /^(image\/(png|jpeg|gif|webp)|application\/pdf)$/.test(file.mediaType),
  encode: encodeRequest,
  recognises: SIGNATURES.anthropic,
  createDecoder: () => new AnthropicDecoder(),
};

export default anthropic;
