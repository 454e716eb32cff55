import { isFinished, partsIn, type ToolPart } from '../../core/transcript.js';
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
    const continued = trigger === 'answer' ? messages.slice(-1) : [];
    const own = continued[0]?.parts ?? [];
    // Mastra lists a subagent's calls under new ids when it ends, those that were denied too.
    const isOpen = (call: ToolPart): unknown =>
      call.status === 'denied' ? !own.includes(call) : call.approval?.approved && !isFinished(call.status);
    const approved = partsIn(continued).filter(isCall).filter(isOpen);
    return new MastraAwareDecoder(threadId, continued[0]?.wire?.metadata, toolChunkReader(approved));
  },
};

export default aiSdk;
