// The entry `agent-ui-elements`. Importing it registers every element.
export * from './core.js';
export { addLanguage, type StringKey, type Strings } from './design/strings.js';
export { AgentChat } from './elements/agent-chat/define.js';
export { AgentComposer } from './elements/agent-composer/define.js';
export { AgentInspector } from './elements/agent-inspector/define.js';
export { AgentLauncher } from './elements/agent-launcher/define.js';
export { AgentMarkdown } from './elements/agent-markdown/define.js';
export { AgentSession } from './elements/agent-session/define.js';
export type { SessionSendOptions } from './elements/agent-session/session-engine.js';
export { AgentSources } from './elements/agent-sources/define.js';
export { AgentStream } from './elements/agent-stream/define.js';
export { AgentThreadList } from './elements/agent-thread-list/define.js';
export { AgentToolPicker } from './elements/agent-tool-picker/define.js';
export { ArtifactViewer } from './elements/artifact-viewer/define.js';
export type { ElementProps, EventProps } from './elements/shared/element-props.js';
export type { AgentDomEvents, AgentEventDetails } from './elements/shared/events.js';
export {
  type DataRenderers,
  type FenceRenderers,
  type Renderer,
  type Session,
  sessionContext,
  type ToolRenderers,
} from './elements/shared/session.js';
export { TaskPanel } from './elements/task-panel/define.js';
export { ToolCallCard } from './elements/tool-call-card/define.js';
export { ToolCallList } from './elements/tool-call-list/define.js';
export type { Fence } from './markdown/context.js';
