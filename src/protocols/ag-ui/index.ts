import type { Protocol } from '../protocol.js';
import { SIGNATURES } from '../signatures.js';
import { AgUiDecoder } from './decoder.js';
import { encodeRequest } from './encoder.js';

const agUi: Protocol = {
  // With anything wider, the official encoder answers in protobuf.
  accept: 'text/event-stream',
  encode: encodeRequest,
  recognises: SIGNATURES['ag-ui'],
  createDecoder: (request, limits) => new AgUiDecoder(request, limits),
};

export default agUi;
