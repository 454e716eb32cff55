import { Failure, ownError } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import type { RawFrame } from '../../transports/frames.js';
import type { ResumableResponse } from './resumable-response.js';

/** Reads a response of which only the first frame is known. It gives nothing unless the server gives more. */
export async function* readAgain(response: ResumableResponse, first: RawFrame | undefined): AsyncGenerator<AgentEvent> {
  if (first) await response.source.whenDecodable(first);
  let opening = first ? response.decode(first) : [];
  const rest = response.resume();
  let next;
  while (!(next = await rest.next()).done) {
    yield* [...opening, next.value];
    opening = [];
  }
  if (!next.value) throw new Failure(ownError('cut_off'));
}

/** The frames of a new connection, without those that were already read. */
export async function* skipRepeats(
  response: ResumableResponse,
  frames: AsyncIterable<RawFrame>,
): AsyncGenerator<RawFrame> {
  let hasFrames = false;
  let repeats: string[] | undefined;
  for await (const frame of frames) {
    // Anything but a stream, such as a site's fallback page, means that the server does not resume.
    if (frame.kind === 'whole') break;
    if (frame.kind === 'unterminated') response.closedCleanly = true;
    if (!hasFrames) {
      hasFrames = true;
      response.source.onReconnecting(false);
      await response.source.whenDecodable(frame);
      if (startsOver(response, frame)) startOver(response);
      repeats = [...response.sinceLastId];
    }
    if (repeats && (frame.id ? response.ids.has(frame.id) : frame.data === repeats.shift())) continue;
    repeats = undefined;
    yield frame;
  }
  response.closedCleanly = true;
  if (!hasFrames) throw new Failure(ownError('cut_off'));
}

function startsOver({ first, lastId, source }: ResumableResponse, frame: RawFrame): boolean {
  if (frame.id && lastId && frame.id !== first?.id) return false;
  return frame.data === first?.data || source.createReader().decode(frame)[0]?.type === 'run-start';
}

function startOver(response: ResumableResponse): void {
  response.reader = response.source.createReader();
  response.filter.startOver();
  response.ids.clear();
  response.sinceLastId = [];
  response.lastId = undefined;
}
