// Defines `agent-session` with its code in place, so that its methods work from then on.
import { register } from '../../core/registry/registry.js';
import { AgentSession } from '../../elements/agent-session/agent-session.js';
import session from '../../elements/agent-session/eager.js';
import standIns from '../../session/stand-ins.js';
import { define } from '../../ui/element/define.js';

for (const feature of [standIns, session]) register(feature, { fallback: true });
define('agent-session', AgentSession);
