// Channels whose responses arrive as separate messages: a WebSocket, and the host's own transport.
import { describeThrown, Failure, ownError } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import type { JsonObject } from '../../core/json/json.js';
import { framesOf, type RawFrame } from '../../transports/frames.js';
import { pace } from '../../transports/pace.js';
import { TurnSocket } from '../../transports/socket.js';
import type { Transport } from '../options.js';
import { type ChannelContext, type OutgoingRequest, type ProtocolContext, whenDecodable } from './context.js';
import type { OpenConnections } from './open-connections.js';
import { watched } from './stall-watch.js';

export async function* sendAsMessage(
  request: OutgoingRequest,
  context: ProtocolContext & { connections: OpenConnections },
): AsyncGenerator<AgentEvent> {
  const { options, store, connections, signal, watch } = context;
  const { body, kind } = request;
  const { src: url = '', transport, WebSocket } = options;
  signal.throwIfAborted();
  if (transport) return yield* readMessages(request, transportFrames(transport, body, context), context);
  const socket = (connections.socket ??= new TurnSocket());
  if (kind === 'decision' && socket.sendDuringResponse(body)) return;
  const fields = { url, body, WebSocket, continues: kind !== 'request', limits: store.limits };
  yield* readMessages(request, socket.ask(fields, signal, watch), context);
}

async function* transportFrames(
  transport: Transport,
  body: JsonObject,
  { signal, watch }: ChannelContext,
): AsyncGenerator<RawFrame> {
  let code: 'network' | 'cut_off' = 'network';
  try {
    for await (const event of watched(transport(body, signal), watch)) {
      code = 'cut_off';
      await pace(signal);
      yield* typeof event === 'string' ? framesOf(event) : [{ data: JSON.stringify(event) }];
    }
  } catch (thrown) {
    throw thrown instanceof Failure ? thrown : new Failure(ownError(code, { detail: describeThrown(thrown) }));
  }
}

/** The connection may stay open for ever, so the finishing event ends the response. */
async function* readMessages(
  { createReader, receipt }: OutgoingRequest,
  frames: AsyncIterable<RawFrame>,
  context: ProtocolContext,
): AsyncGenerator<AgentEvent> {
  const reader = createReader();
  let isEmpty = true;
  for await (const frame of frames) {
    await whenDecodable(frame, context);
    if (isEmpty && receipt) yield receipt;
    isEmpty = false;
    yield* reader.decode(frame);
    if (reader.isFinished) return;
    if (reader.decoder.isIdle?.()) yield { type: 'run-end', status: 'completed' };
    await pace(context.signal);
  }
  if (!isEmpty || !receipt) yield* reader.close();
}
