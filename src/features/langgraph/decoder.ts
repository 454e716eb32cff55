import { agentError, type AgentEvent, asString, type Json } from '../../toolkit/core.js';
import type { Frame } from '../../toolkit/protocols.js';

export type Ending = Extract<AgentEvent, { type: 'run-end' }>;

/** Reads one kind of stream into a `Reply`. */
export interface Decoder {
  /** Gives how the run ended, if this frame says so. */
  decode(frame: Frame): Ending | undefined;
}

export const failure = (message: Json | undefined): Ending => ({
  type: 'run-end',
  status: 'failed',
  error: agentError(asString(message)),
});

/** The nodes that LangChain makes of middleware. What their models say, such as a summary, is not for the user. */
export const isMiddleware = (node: string): boolean => /\.(before|after)_(agent|model)$/.test(node);
