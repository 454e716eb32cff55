import type { JsonObject } from '../../core/json/json.js';
import type { Protocol } from '../protocol.js';
import { SIGNATURES } from '../signatures.js';
import { decodeLine } from './decoder.js';
import { encodeRequest } from './encoder.js';

const aiSdkV4: Protocol = {
  accept: 'text/plain',
  encode: encodeRequest,
  recognises: SIGNATURES['ai-sdk-v4'],
  createDecoder: ({ threadId }) => {
    const steps: JsonObject[] = [];
    return {
      decode: (line) => decodeLine(line, steps),
      resumeUrl(src) {
        const url = new URL(src);
        url.searchParams.set('chatId', threadId);
        return url;
      },
    };
  },
};

export default aiSdkV4;
