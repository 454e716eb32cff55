import { define } from '../../ui/element/define.js';
import { TaskPanel } from './task-panel.js';

define('task-panel', TaskPanel);

export { TaskPanel };

declare global {
  interface HTMLElementTagNameMap {
    'task-panel': TaskPanel;
  }
}
