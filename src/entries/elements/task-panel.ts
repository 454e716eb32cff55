// The entry `agent-ui-elements/elements/task-panel`.
import '../eager/strings.js';

export { TaskPanel } from '../../elements/task-panel/define.js';
