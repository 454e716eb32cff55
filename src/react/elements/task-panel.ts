import { TaskPanel as Element } from '../../entries/elements/task-panel.js';
import { wrap } from '../wrap.js';

export const TaskPanel = wrap('task-panel', Element);
