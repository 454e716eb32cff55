// What only a dropped connection or a reload needs.
import type { AgentEvent } from '../../core/events.js';
import { loadService } from '../../core/registry/load-part.js';
import type { AgentRequest } from '../../core/request.js';
import type { AnyProtocol } from '../../protocols/protocol.js';
import { mayResume, responseFrom } from '../connection/http-channel.js';
import { ResponseReader } from '../connection/response-reader.js';
import { isHttp, type SendContext } from '../connection/send.js';
import { valueOf } from '../options.js';
import type { Bookmark } from './bookmark.js';
import { catchUp } from './catch-up.js';
import { readAgain } from './reconnect.js';

export { skipRepeats } from './reconnect.js';

/** Reads again the response to a request that an earlier page made. */
export async function* resumeFrom(
  bookmark: Bookmark,
  protocol: AnyProtocol,
  unprepared: AgentRequest,
  context: SendContext,
): AsyncGenerator<AgentEvent> {
  const { options, store, watch } = context;
  const request = { ...unprepared, body: { ...(await valueOf(options.body)) } };
  if ('connect' in protocol) {
    if (!mayResume(options)) return;
    const duplex = (await loadService('duplex', watch)).duplexOf(context);
    yield* catchUp(bookmark, context, (replay) => duplex.read('resume', protocol, request, replay));
  } else if (isHttp(options)) {
    const createReader = (): ResponseReader => new ResponseReader(protocol, request, store);
    yield* catchUp(bookmark, context, (replay) =>
      readAgain(responseFrom(options.src ?? '', createReader, { ...replay, protocol }), bookmark.first),
    );
  }
}
