// The entry `agent-ui-elements/elements/agent-launcher`.
import './agent-chat.js';

export { AgentLauncher } from '../../elements/agent-launcher/define.js';
