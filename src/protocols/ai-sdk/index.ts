import type { Protocol } from '../protocol.js';
import { SIGNATURES } from '../signatures.js';
import { encodeRequest } from './encoder.js';
import { MastraAwareDecoder, resumeFieldsOf } from './mastra.js';

const aiSdk: Protocol = {
  accept: 'text/event-stream',
  encode: (request) => ({ ...encodeRequest(request), ...resumeFieldsOf(request) }),
  recognises: SIGNATURES['ai-sdk'],
  createDecoder: ({ threadId, trigger, messages }) =>
    new MastraAwareDecoder(threadId, trigger === 'answer' ? messages.at(-1)?.wire?.metadata : undefined),
};

export default aiSdk;
