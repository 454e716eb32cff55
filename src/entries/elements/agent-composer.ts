// The entry `agent-ui-elements/elements/agent-composer`.
import '../eager/strings.js';
import { register } from '../../core/registry/registry.js';
import composer from '../../elements/agent-composer/eager.js';

export { AgentComposer } from '../../elements/agent-composer/define.js';

register(composer, { fallback: true });
