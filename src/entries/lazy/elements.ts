import type { Feature } from '../../core/registry/registry.js';

/** The elements that `start.ts` only names. */
export default {
  elements: {
    'agent-composer': () => import('../../elements/agent-composer/define.js'),
    'agent-inspector': () => import('../../elements/agent-inspector/define.js'),
    'agent-session': () => import('./session.js'),
    'agent-sources': () => import('../../elements/agent-sources/define.js'),
    'agent-stream': () => import('../../elements/agent-stream/define.js'),
    'agent-thread-list': () => import('../../elements/agent-thread-list/define.js'),
    'agent-tool-picker': () => import('../../elements/agent-tool-picker/define.js'),
    'artifact-viewer': () => import('../../elements/artifact-viewer/define.js'),
    'task-panel': () => import('../../elements/task-panel/define.js'),
    'tool-call-card': () => import('../../elements/tool-call-card/define.js'),
    'tool-call-list': () => import('../../elements/tool-call-list/define.js'),
  },
} satisfies Feature;
