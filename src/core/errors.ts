import { fillIn, type Params } from './util/fill-in.js';

export type { Params };

/** Why a run failed. */
export interface AgentError {
  /** The agent's own code, or an `ErrorCode`. */
  code: string;
  message: string;
  httpStatus?: number;
  /** The pause that the server asked for, in seconds, and its end in milliseconds since 1970. */
  retryAfter?: number;
  retryAt?: number;
  /** Present when the message is this library's, so that a view can put it in the reader's language. */
  params?: Params;
  /** The key of the string that views show for it, where that is not `code`. */
  key?: string;
}

/** The `message` of each of the library's own errors. `{name}` stands for a parameter. */
export const ERROR_MESSAGES = {
  agent: 'The agent reported an error without saying why.',
  network: 'Could not reach the agent. Check the network connection, and that the server allows this page (CORS).',
  http: 'The server answered with HTTP {status}.',
  html_reply: 'The server sent an HTML page instead of an event stream. Check the URL, or sign in again.',
  not_a_stream: 'The reply is not an event stream. It starts with: {excerpt}',
  wrong_protocol: 'The reply is in another protocol. Set protocol="{protocol}".',
  cut_off: 'The connection closed before the answer was finished.',
  stalled: 'The agent sent nothing for {seconds} seconds (stallTimeout).',
  bad_frame: 'The server sent a broken event that is not valid JSON: {excerpt}',
  bad_protobuf: 'The server sent a broken event that is not valid protobuf.',
  bad_input: 'The input of this call is not valid JSON.',
  invalid_input: 'The input does not fit the tool’s schema. {detail}',
  tool_off: 'The user has turned this tool off.',
  tool_gone: 'This tool is no longer on offer.',
  too_many_rounds: 'The agent reached the limit of {limit} automatic tool rounds (toolRounds).',
  missing_extra: 'The extra "{name}" is needed and could not be loaded.',
  load_failed: 'A part of this page could not be loaded. Check the connection.',
  event_too_large: 'An event is over the size limit of {megabytes} MB (eventSize).',
  reply_too_large: 'The reply is over the size limit of {megabytes} MB (replySize).',
  copy_too_large: 'An update was skipped: it would take the data over the size limit of {megabytes} MB (copySize).',
  check_too_slow: 'The value could not be checked against its schema in time.',
  too_deep: 'The JSON is nested deeper than the limit of {limit} levels (jsonDepth).',
  replay: 'This is a recording, so nothing is sent or run.',
  not_retryable: 'No task with the id "{id}" has failed or been canceled.',
  no_agent: 'No agent is set. Give the element a "src" attribute or an "agent" property.',
  unknown_protocol: 'There is no protocol "{protocol}". Use one of: {known}.',
  bad_request: 'The request could not be prepared: {detail}',
  no_message: 'There is no message "{id}" that can be run again.',
  storage_failed: 'This conversation is not being saved at the moment.',
  not_waiting: 'Nothing with the id "{id}" is waiting for an answer.',
  bad_answer: 'An answer needs "approved" (true or false), "canceled" or, for a question, "answer".',
  not_editable: 'The input of this call cannot be edited.',
  not_offered: 'This request does not offer that answer.',
  model_stopped: 'The model could not finish its answer ({reason}).',
  approval_expired: 'This request has expired. Send a message to ask for it again.',
  approval_unsupported: 'The agent asks for approval in a form that cannot be answered. On its server, set {setting}.',
  reply_cut: 'This call was not run, because the reply was refused or cut short.',
} as const;

export type ErrorCode = keyof typeof ERROR_MESSAGES;

/** Makes errors from their English messages, by code. Views show the string that is registered under the code. */
export function defineErrors<Code extends string>(
  messages: Record<Code, string>,
): (code: Code, params?: Params) => AgentError {
  return (code, params = {}) => ({ code, message: fillIn(messages[code], params), params });
}

/** One of the errors that belong to no feature. */
export const ownError = defineErrors<ErrorCode>(ERROR_MESSAGES);

export function sizeError(code: ErrorCode, limit: number): AgentError {
  return ownError(code, { megabytes: Number((limit / 2 ** 20).toPrecision(3)) });
}

/** An error in the agent's own words, where it gave any. */
export function agentError(message: string | undefined, code?: string): AgentError {
  if (message) return { code: code || 'agent', message };
  return code ? { code, message: code } : ownError('agent');
}

/** Carries an `AgentError` through `throw`. */
export class Failure extends Error {
  constructor(readonly error: AgentError) {
    super(error.message);
  }
}

/** The message of anything that was thrown. */
export function describeThrown(thrown: unknown): string {
  // Database clients throw plain objects, and an error from another frame is no instance of this one's class.
  const { message } = Object(thrown) as { message?: unknown };
  return typeof message === 'string' ? message : String(thrown);
}

/** Anything but a `Failure` came from the host's own code, while a request was being prepared. */
export function errorFrom(thrown: unknown): AgentError {
  return thrown instanceof Failure ? thrown.error : ownError('bad_request', { detail: describeThrown(thrown) });
}
