import { html } from 'lit';
import '../../elements/task-panel/define.js';
import type { TaskPart } from '../../toolkit/core.js';
import { type PartView, TASK_PARTS } from '../../toolkit/messages.js';
import { addsNothing } from './adds-nothing.js';
import { startsNarrow } from './starts-narrow.js';

export default {
  isEmpty: addsNothing,
  render: (task, { host, store, key, isLive }) =>
    html`<task-panel part="task" exportparts=${TASK_PARTS} .store=${store} .task=${task} .viewKey=${key} .paused=${!isLive} .folded=${startsNarrow(host)}></task-panel>`,
} satisfies PartView<TaskPart>;
