import type { Protocol } from '../protocol.js';
import { decodeLine } from './decoder.js';
import { encodeRequest } from './encoder.js';
import { importMessages } from './importer.js';

export const aiSdkV4: Protocol = {
  accept: 'text/plain',
  encode: encodeRequest,
  importMessages,
  recognises: (frame) => 'value' in frame && /^[\da-k]$/.test(String(frame.code)),
  createDecoder: ({ threadId }) => ({
    decode: decodeLine,
    resumeUrl(src) {
      const url = new URL(src);
      url.searchParams.set('chatId', threadId);
      return url;
    },
  }),
};
