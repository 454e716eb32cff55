// The service `reducers`.
import { editArtifact, updateArtifact } from '../reducers/artifact.js';
import { changeBranch } from '../reducers/branch.js';
import { applyAsUpdate, patchData, patchState } from '../reducers/data-update.js';
import { prependMessages } from '../reducers/earlier-messages.js';
import { removeFile } from '../reducers/file.js';
import { appendRestored } from '../reducers/live-turn.js';
import { adoptCall, mapCall } from '../reducers/mapped-call.js';
import { resetReply } from '../reducers/reread.js';
import { keepAttemptAsBranch } from '../reducers/retry.js';
import { mergeSnapshot } from '../reducers/snapshot.js';
import { cancelTaskForGood, reopenTask, updateTask } from '../reducers/task.js';
import { register } from '../registry/registry.js';
import { NOTHING, type RareReducers, RESPONDING } from './rules.js';

const rules: RareReducers['rules'] = {
  'messages-snapshot': [RESPONDING, mergeSnapshot],
  'earlier-messages': [NOTHING, prependMessages],
  branch: [RESPONDING, changeBranch],
  retry: [RESPONDING, keepAttemptAsBranch],
  'reply-reset': [RESPONDING, resetReply],
  task: [
    RESPONDING,
    (conversation, { task, messageId }) => updateTask(conversation, task, () => conversation.target(messageId)),
  ],
  'task-cancel': [NOTHING, cancelTaskForGood],
  'task-retry': [NOTHING, reopenTask],
  artifact: [
    RESPONDING,
    (conversation, { artifact, messageId }) =>
      updateArtifact(conversation, artifact, () => conversation.target(messageId)),
  ],
  'artifact-edit': [NOTHING, editArtifact],
  'data-patch': [RESPONDING, patchData],
  'file-remove': [NOTHING, removeFile],
  'state-patch': [RESPONDING, patchState],
};

const reducers: RareReducers = { rules, mapCall, adoptCall, applyAsUpdate, appendRestored };
export default reducers;

const feature = { services: { reducers } };

/** Gives every store these reducers at once. As a function, a bundler can drop it. */
export const registerReducers = (): unknown => register(feature, { fallback: true });
