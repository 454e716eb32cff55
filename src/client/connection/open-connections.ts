import { peek } from '../../core/registry/loadable.js';
import { protocolFor } from '../../protocols/lookup.js';
import type { TurnSocket } from '../../transports/socket.js';
import type { ClientOptions } from '../options.js';
import type { DuplexChannel } from './duplex-channel.js';

/** The connections of a conversation that outlast a request. Each is made by the first request that needs it. */
export class OpenConnections {
  socket?: TurnSocket;
  duplex?: DuplexChannel;

  /** Whether a decision on an approval is now sent by itself, in place of a new run that carries all the answers. */
  answersSeparately(options: ClientOptions): boolean {
    const protocol = peek(protocolFor(options));
    return Boolean(protocol && ('connect' in protocol ? this.duplex?.takesDecisions : protocol.encodeAnswer));
  }

  /** The turn is over. */
  release(): void {
    this.socket?.release();
  }

  /** The conversation was closed, replaced or branched. */
  close(): void {
    this.socket?.close();
    this.duplex?.close();
  }
}
