// The entry `agent-ui-elements/elements/agent-sources`.
import '../eager/strings.js';

export { AgentSources } from '../../elements/agent-sources/define.js';
