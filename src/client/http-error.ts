import { type AgentError, ownError } from '../core/errors.js';
import { parseIfJson } from '../core/json.js';
import { errorMessageIn } from '../protocols/shared/reading.js';
import { readText } from '../transports/frames.js';

const MAX_BODY_LENGTH = 65_536;
const MAX_MESSAGE_LENGTH = 2_000;
const MAX_DEPTH = 16;

/** The error for a reply that is not 2xx, in the server's own words where it gave any. */
export async function readHttpError(response: Response, signal: AbortSignal): Promise<AgentError> {
  let body = '';
  try {
    for await (const text of readText(response, signal)) if ((body += text).length > MAX_BODY_LENGTH) break;
  } catch {
    // The status is enough to report.
  }
  const httpStatus = response.status;
  const payload = /^(?:(?:event|id):.*\s+)*data:(.*)/.exec(body.trim())?.[1] ?? body;
  const message = /^\s*</.test(body) ? undefined : errorMessageIn(parseIfJson(payload, MAX_DEPTH));
  if (!message) return { ...ownError('http', { status: httpStatus }), httpStatus };
  return { code: 'http', message: message.slice(0, MAX_MESSAGE_LENGTH), httpStatus };
}
