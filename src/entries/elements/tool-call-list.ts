// The entry `agent-ui-elements/elements/tool-call-list`.
import '../eager/strings.js';
import './tool-call-card.js';

export { ToolCallList } from '../../elements/tool-call-list/define.js';
