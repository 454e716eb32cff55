// The entry `agent-ui-elements/elements/agent-chat`.
import '../eager/strings.js';
import '../eager/session.js';
import '../eager/chat.js';
import './agent-composer.js';
import './agent-sources.js';
import './agent-stream.js';
import './agent-thread-list.js';
import './agent-tool-picker.js';
import './artifact-viewer.js';

export { AgentChat } from '../../elements/agent-chat/define.js';
