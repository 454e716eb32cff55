import type { Protocol } from '../protocol.js';
import { SIGNATURES } from '../signatures.js';
import { AgUiDecoder } from './decoder.js';
import { encodeRequest } from './encoder.js';
import type { GetWorkflows } from '../ag-ui-workflows/workflows.js';

export const createAgUi = (workflows: GetWorkflows): Protocol => ({
  // With anything wider, the official encoder answers in protobuf.
  accept: 'text/event-stream',
  encode: (request) => encodeRequest(request, workflows),
  recognises: SIGNATURES['ag-ui'],
  createDecoder: (request, limits) => new AgUiDecoder(request, limits, workflows),
});
