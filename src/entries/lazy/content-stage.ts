// The loaders and strings for showing a conversation. They come with the first element that shows one.
import { type Feature, register } from '../../core/registry/registry.js';
import stream from '../../elements/agent-stream/lazy.js';
import lazySearch from '../../elements/agent-stream/lazy-search.js';
import a2ui from '../../features/a2ui/lazy.js';
import viewer from '../../elements/artifact-viewer/lazy.js';
import answerExtras from '../../features/answer-extras/lazy.js';
import approvals from '../../features/approvals/lazy.js';
import artifacts from '../../features/artifacts/lazy.js';
import coding from '../../features/coding/lazy.js';
import editing from '../../features/editing/lazy.js';
import files from '../../features/files/lazy.js';
import mcpApps from '../../features/mcp-apps/lazy.js';
import refusedFiles from '../../features/refused-files/lazy.js';
import search from '../../features/search/lazy.js';
import sources from '../../features/sources/lazy.js';
import subagents from '../../features/subagents/lazy.js';
import tasks from '../../features/tasks/lazy.js';
import toolDetails from '../../features/tool-details/lazy.js';
import { activate as activateMarkdown } from './markdown-stage.js';

const own: Feature = {
  elements: {
    'agent-inspector': () => import('../../elements/agent-inspector/define.js'),
    'agent-sources': () => import('../../elements/agent-sources/define.js'),
    'agent-thread-list': () => import('../../elements/agent-thread-list/define.js'),
    'agent-tool-picker': () => import('../../elements/agent-tool-picker/define.js'),
    'artifact-viewer': () => import('../../elements/artifact-viewer/define.js'),
    'task-panel': () => import('../../elements/task-panel/define.js'),
    'tool-call-card': () => import('../../elements/tool-call-card/define.js'),
    'tool-call-list': () => import('../../elements/tool-call-list/define.js'),
  },
};

export function activate(): Promise<unknown> {
  for (const feature of [
    own,
    stream,
    lazySearch,
    a2ui,
    answerExtras,
    viewer,
    approvals,
    artifacts,
    coding,
    editing,
    files,
    mcpApps,
    refusedFiles,
    search,
    sources,
    subagents,
    tasks,
    toolDetails,
  ])
    register(feature, { fallback: true });
  return activateMarkdown();
}
