import { isFinished } from '../../core/transcript.js';
import type { Protocol } from '../protocol.js';
import { SIGNATURES } from '../signatures.js';
import { isCall } from '../shared/writing.js';
import { toolChunkReader } from './approved-calls.js';
import { encodeRequest } from './encoder.js';
import { MastraAwareDecoder, resumeFieldsOf } from './mastra.js';

const aiSdk: Protocol = {
  accept: 'text/event-stream',
  encode: (request) => ({ ...encodeRequest(request), ...resumeFieldsOf(request) }),
  recognises: SIGNATURES['ai-sdk'],
  createDecoder: ({ threadId, trigger, messages }) => {
    const { parts = [], wire } = (trigger === 'answer' && messages.at(-1)) || {};
    const approved = parts.filter(isCall).filter(({ approval, status }) => approval?.approved && !isFinished(status));
    return new MastraAwareDecoder(threadId, wire?.metadata, toolChunkReader(approved));
  },
};

export default aiSdk;
