// The entry `agent-ui-elements/elements/task-panel`.

export { TaskPanel } from '../../elements/task-panel/define.js';
