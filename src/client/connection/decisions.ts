// For protocols in which the decision on an approval is sent by itself.
import type { AgentEvent } from '../../core/events.js';
import { loadService } from '../../core/registry/load-part.js';
import type { AgentRequest } from '../../core/request.js';
import { requestIdOf, type ToolPart } from '../../core/transcript.js';
import type { RequestProtocol } from '../../protocols/protocol.js';
import { asSent, unsentParts } from '../run/build-request.js';
import type { OutgoingRequest } from './context.js';
import { OpenConnections } from './open-connections.js';
import { prepareRequest } from './prepare-request.js';
import { ResponseReader } from './response-reader.js';
import { protocolIn, send, type SendContext } from './send.js';

/** How long a new message waits for the server to hear that an approval was canceled. */
const CANCEL_TIMEOUT_MS = 3_000;

const receiptFor = (call: ToolPart): AgentEvent => ({ type: 'answer-accept', id: requestIdOf(call) });

/** Gives the events of the response, if it has any, after the one which says that the server has the decision. */
export async function* sendDecision(
  unprepared: AgentRequest,
  call: ToolPart,
  context: SendContext,
): AsyncGenerator<AgentEvent> {
  const receipt = receiptFor(call);
  await context.keeper?.save();
  const request = await prepareRequest(unprepared, context);
  const protocol = await protocolIn(context, request);
  if ('connect' in protocol) {
    const { duplexOf } = await loadService('duplex', context.watch);
    await duplexOf(context).sendDecision(request, asSent(call), context);
    return yield receipt;
  }
  let isAccepted = false;
  for await (const event of await post(protocol, request, call, context)) {
    if (!isAccepted) yield receipt;
    isAccepted = true;
    if (event.type !== receipt.type) yield event;
  }
  if (!isAccepted) yield receipt;
}

/** The server may have dropped these approvals by itself, so a failure here must not hold up the new message. */
export async function sendCancellations(
  protocol: RequestProtocol,
  request: AgentRequest,
  context: SendContext,
): Promise<void> {
  const { store } = context;
  const cancel = async (call: ToolPart): Promise<void> => {
    const done = new AbortController();
    const signal = AbortSignal.any([context.signal, done.signal, AbortSignal.timeout(CANCEL_TIMEOUT_MS)]);
    // Its response is of no interest, so it gets a socket of its own, and is closed at the first sign of life.
    const response = await post(protocol, request, call, { ...context, signal, connections: new OpenConnections() });
    await response.next();
    if (!signal.aborted) store.apply(receiptFor(call));
    done.abort();
    await response.next();
  };
  const calls = unsentParts(store).filter((part) => part.type === 'tool');
  await Promise.allSettled(calls.map(cancel));
}

function post(
  protocol: RequestProtocol,
  request: AgentRequest,
  call: ToolPart,
  context: SendContext,
): Promise<AsyncGenerator<AgentEvent>> {
  const outgoing: OutgoingRequest = {
    kind: 'decision',
    receipt: receiptFor(call),
    body: protocol.encodeAnswer?.(request, asSent(call)) ?? {},
    createReader: () => new ResponseReader(protocol, request, context.store, true),
  };
  // The bookmark is for the response to a request, and not for that to a decision.
  return send(protocol, outgoing, { ...context, onFirstFrame: () => undefined });
}
