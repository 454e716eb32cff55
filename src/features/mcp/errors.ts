import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError } from '@modelcontextprotocol/client';
import { Failure, ownError } from '../../toolkit/core.js';
import { mcpError } from './strings.js';

/** Marks the response that stands in for one which the server never finished. */
export const UNANSWERED = Symbol();

export const fail = (...error: Parameters<typeof ownError>): Failure => new Failure(ownError(...error));
export const failMcp = (...error: Parameters<typeof mcpError>): Failure => new Failure(mcpError(...error));

const bodyOf = ({ data }: SdkHttpError): string => String(data.text ?? '');

/** The server refused a request because it has no session, so it did not act on it. Many say that with 400, not 404. */
export function lacksSession(thrown: unknown): boolean {
  if (!(thrown instanceof SdkHttpError)) return false;
  return thrown.status === 404 || (thrown.status === 400 && /session|not initiali[sz]ed/i.test(bodyOf(thrown)));
}

function rpcMessageIn(body: string): unknown {
  try {
    return (JSON.parse(body) as { error?: { message?: unknown } }).error?.message;
  } catch {
    return undefined;
  }
}

/** The SDK's error in words for the user and the model: the server's own, or this library's. */
export function explain(thrown: unknown): unknown {
  if (thrown instanceof ProtocolError) return (thrown.data as Record<symbol, unknown>)?.[UNANSWERED] ?? thrown;
  if (thrown instanceof SdkHttpError) {
    const { status } = thrown;
    // A browser shows a redirect that it did not follow as 0.
    if (!status || (status >= 300 && status < 400)) return failMcp('mcp_unreachable');
    const message = rpcMessageIn(bodyOf(thrown));
    return typeof message === 'string' && message ? new Error(`${message} (HTTP ${status})`) : fail('http', { status });
  }
  if (thrown instanceof SdkError && thrown.code === SdkErrorCode.ConnectionClosed) return fail('cut_off');
  const isWrapper =
    thrown instanceof TypeError || (thrown instanceof SdkError && thrown.code === SdkErrorCode.EraNegotiationFailed);
  return isWrapper && thrown.cause ? explain(thrown.cause) : thrown;
}
