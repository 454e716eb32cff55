// Defines `agent-session` with its code in place, so that its methods work from then on.
import { register } from '../../core/registry/registry.js';
import { AgentSession } from '../../elements/agent-session/agent-session.js';
import session from '../../elements/agent-session/eager.js';
import { define } from '../../ui/element/define.js';

register(session, { fallback: true });
define('agent-session', AgentSession);
