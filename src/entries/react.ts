// The entry `agent-ui-elements/react`. Each wrapper has a file of its own, so that a bundler drops the unused ones.
'use client';

export { AgentChat } from '../react/elements/agent-chat.js';
export { AgentComposer } from '../react/elements/agent-composer.js';
export { AgentInspector } from '../react/elements/agent-inspector.js';
export { AgentLauncher } from '../react/elements/agent-launcher.js';
export { AgentMarkdown } from '../react/elements/agent-markdown.js';
export { AgentSession } from '../react/elements/agent-session.js';
export { AgentSources } from '../react/elements/agent-sources.js';
export { AgentStream } from '../react/elements/agent-stream.js';
export { AgentThreadList } from '../react/elements/agent-thread-list.js';
export { AgentToolPicker } from '../react/elements/agent-tool-picker.js';
export { ArtifactViewer } from '../react/elements/artifact-viewer.js';
export { TaskPanel } from '../react/elements/task-panel.js';
export { ToolCallCard } from '../react/elements/tool-call-card.js';
export { ToolCallList } from '../react/elements/tool-call-list.js';
export { useAgentStore } from '../react/use-agent-store.js';
export { type PartComponents, useRenderers } from '../react/use-renderers.js';
export type { Wrapper, WrapperProps } from '../react/wrap.js';
