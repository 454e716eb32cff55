import type { Protocol } from '../protocol.js';
import { COMMON_FILES, isText } from '../shared/files.js';
import { AnthropicDecoder, isWholeMessage } from './decoder.js';
import { encodeRequest } from './encoder.js';
import { importMessages } from './importer.js';

export const anthropic: Protocol = {
  accept: 'text/event-stream, application/json',
  headers: { 'anthropic-version': '2026-10-21' },
  fileTypes: COMMON_FILES,
  carries: (file) =>
    !/^data:/i.test(file.url) || isText(file) || /^(image\/(png|jpeg|gif|webp)|application\/pdf)$/.test(file.mediaType),
  encode: encodeRequest,
  importMessages,
  // A `ping` proves nothing: servers of any protocol keep a connection open with one.
  recognises: (frame) =>
    isWholeMessage(frame) || /^(message|content_block)_(start|delta|stop)$/.test(String(frame.type)),
  createDecoder: () => new AnthropicDecoder(),
};
