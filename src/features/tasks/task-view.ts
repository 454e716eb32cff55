import { html } from 'lit';
import '../../elements/task-panel/define.js';
import type { TaskPart } from '../../toolkit/core.js';
import { TASK_PARTS } from '../../elements/task-panel/exported-parts.js';
import type { PartView } from '../../toolkit/messages.js';
import { addsNothing } from './adds-nothing.js';
import { startsNarrow } from './starts-narrow.js';

export default {
  isEmpty: addsNothing,
  render: (task, { host, store, key, isLive }) =>
    html`<task-panel part="task" exportparts=${TASK_PARTS} .store=${store} .task=${task} .viewKey=${key} .paused=${!isLive} .folded=${startsNarrow(host)}></task-panel>`,
} satisfies PartView<TaskPart>;
