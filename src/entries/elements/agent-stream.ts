// The entry `agent-ui-elements/elements/agent-stream`.
import { register } from '../../core/registry/registry.js';
import markdown from '../../markdown/eager.js';
import security from '../../security/eager.js';
import './task-panel.js';
import './tool-call-card.js';

export { AgentStream } from '../../elements/agent-stream/define.js';

register(markdown, { fallback: true });
register(security, { fallback: true });
