import { agentError, describeThrown, Failure } from '../../core/errors.js';

/** What an agent function or a duplex protocol throws is the agent's own error. */
export function agentFailure(thrown: unknown): Failure {
  if (thrown instanceof Failure) return thrown;
  const { code } = Object(thrown) as { code?: unknown };
  return new Failure(agentError(describeThrown(thrown), typeof code === 'string' ? code : undefined));
}
