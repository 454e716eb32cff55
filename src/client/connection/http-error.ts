import { type AgentError, ownError } from '../../core/errors.js';
import { parseIfJson } from '../../core/json/json.js';
import { errorMessageIn } from '../../protocols/shared/reading.js';
import { framesOf, readText, type Watch } from '../../transports/frames.js';

const MAX_BODY_LENGTH = 65_536;
const MAX_MESSAGE_LENGTH = 2_000;
const MAX_DEPTH = 16;

/**
 * `Retry-After` is seconds or a date. A date goes by the server's clock, where the response tells that.
 * The providers' `retry-after-ms` is more exact, so it comes first.
 */
function pauseIn(headers: Headers): Pick<AgentError, 'retryAfter' | 'retryAt'> {
  const value = headers.get('retry-after') ?? '';
  const serverNow = Date.parse(headers.get('date') ?? '') || Date.now();
  const exact = Number(headers.get('retry-after-ms') || NaN);
  const delay =
    exact >= 0 && exact < Infinity
      ? exact
      : /^[-\d.]+$/.test(value)
        ? Number(value) * 1000
        : Date.parse(value) - serverNow;
  return delay > 0 ? { retryAfter: delay / 1000, retryAt: Date.now() + delay } : {};
}

/** The error for a response that is not 2xx, in the server's own words where it gave any. */
export async function readHttpError(response: Response, signal: AbortSignal, watch?: Watch): Promise<AgentError> {
  let body = '';
  try {
    for await (const text of readText(response, signal, watch)) if ((body += text).length > MAX_BODY_LENGTH) break;
  } catch {
    // The status is enough to report.
  }
  const httpStatus = response.status;
  const payload = framesOf(body)[0]?.data ?? body;
  const message = /^\s*</.test(body) ? undefined : errorMessageIn(parseIfJson(payload, MAX_DEPTH));
  const words = message
    ? { code: 'http', message: message.slice(0, MAX_MESSAGE_LENGTH) }
    : ownError('http', { status: httpStatus });
  return { ...words, httpStatus, ...pauseIn(response.headers) };
}
