// The entry `agent-ui-elements/elements/tool-call-card`.
import { register } from '../../core/registry/registry.js';
import security from '../../security/eager.js';

export { ToolCallCard } from '../../elements/tool-call-card/define.js';

register(security, { fallback: true });
