import { AGUIUnknownEventTypeError, decode } from '@ag-ui/proto';
import { Failure, type JsonObject, ownError } from '../../toolkit/core.js';

const PREFIX_BYTES = 4;

/** The messages in a stream of 4-byte big-endian lengths, each followed by that many bytes. */
async function* readMessages(chunks: AsyncIterable<Uint8Array>, maxSize: number): AsyncGenerator<Uint8Array> {
  const prefix = new Uint8Array(PREFIX_BYTES);
  let target = prefix;
  let filled = 0;
  for await (const chunk of chunks) {
    for (let offset = 0; offset < chunk.length;) {
      const piece = chunk.subarray(offset, offset + target.length - filled);
      target.set(piece, filled);
      offset += piece.length;
      filled += piece.length;
      if (filled < target.length) continue;
      filled = 0;
      if (target !== prefix) {
        yield target;
        target = prefix;
        continue;
      }
      const length = new DataView(prefix.buffer).getUint32(0);
      if (length > maxSize)
        throw new Failure(ownError('event_too_large', { megabytes: Number((maxSize / 2 ** 20).toPrecision(3)) }));
      if (length) target = new Uint8Array(length);
    }
  }
  if (filled || target !== prefix) throw new Failure(ownError('cut_off'));
}

/** Reads length-prefixed AG-UI events. Throws a `Failure` for one that is cut off, broken or over `maxSize` bytes. */
export async function* readEvents(chunks: AsyncIterable<Uint8Array>, maxSize: number): AsyncGenerator<JsonObject> {
  for await (const message of readMessages(chunks, maxSize)) {
    let event: JsonObject;
    try {
      event = decode(message) as JsonObject;
    } catch (thrown) {
      if (thrown instanceof AGUIUnknownEventTypeError) continue;
      throw new Failure(ownError('bad_protobuf', { detail: String(thrown) }));
    }
    yield event;
  }
}
