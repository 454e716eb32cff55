// The entry `agent-ui-elements/elements/agent-stream`.
import '../eager/strings.js';
import { register } from '../../core/registry/registry.js';
import stream from '../../elements/agent-stream/lazy.js';
import a2ui from '../../features/a2ui/lazy.js';
import answerExtras from '../../features/answer-extras/lazy.js';
import artifacts from '../../features/artifacts/eager.js';
import editing from '../../features/editing/eager.js';
import files from '../../features/files/eager.js';
import refusedFiles from '../../features/refused-files/lazy.js';
import search from '../../features/search/eager.js';
import subagents from '../../features/subagents/eager.js';
import tasks from '../../features/tasks/eager.js';
import markdown from '../../markdown/eager.js';
import security from '../../security/eager.js';
import './task-panel.js';
import './tool-call-card.js';

export { AgentStream } from '../../elements/agent-stream/define.js';

for (const feature of [
  a2ui,
  answerExtras,
  artifacts,
  editing,
  files,
  markdown,
  refusedFiles,
  search,
  security,
  stream,
  subagents,
  tasks,
])
  register(feature, { fallback: true });
