import { TaskPanel as Element } from '../../elements/task-panel/define.js';
import { wrap } from '../wrap.js';

export const TaskPanel = wrap('task-panel', Element);
