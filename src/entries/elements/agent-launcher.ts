// The entry `agent-ui-elements/elements/agent-launcher`.
import '../eager/strings.js';
import './agent-chat.js';
import '../eager/launcher.js';

export { AgentLauncher } from '../../elements/agent-launcher/define.js';
