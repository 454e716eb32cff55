// The entry `agent-ui-elements/elements/agent-tool-picker`.
import '../eager/strings.js';

export { AgentToolPicker } from '../../elements/agent-tool-picker/define.js';
