// The entry `agent-ui-elements/elements/agent-composer`.
import '../eager/strings.js';

export { AgentComposer } from '../../elements/agent-composer/define.js';
