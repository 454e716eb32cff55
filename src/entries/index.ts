// The entry `agent-ui-elements`. Importing it registers every element.
export * from './core.js';
export { addLanguage } from '../ui/strings/add-language.js';
export type { StringKey, Strings } from '../ui/strings/strings.js';
export { AgentChat } from './elements/agent-chat.js';
export { AgentComposer } from './elements/agent-composer.js';
export { AgentInspector } from './elements/agent-inspector.js';
export { AgentLauncher } from './elements/agent-launcher.js';
// Not its own entry, whose loader for raw HTML would split the one file. The stream's entry registers the values.
export { AgentMarkdown } from '../elements/agent-markdown/define.js';
export { AgentSession } from './elements/agent-session.js';
export type { SessionSendOptions } from '../session/session.js';
export { AgentSources } from './elements/agent-sources.js';
export { AgentStream } from './elements/agent-stream.js';
export { AgentThreadList } from './elements/agent-thread-list.js';
export { AgentToolPicker } from './elements/agent-tool-picker.js';
export { ArtifactViewer } from './elements/artifact-viewer.js';
export type { Command, Mention } from '../ui/element/composer-settings.js';
export type { ElementProps, EventProps } from '../ui/element/element-props.js';
export type { AgentDomEvents, AgentEventDetails } from '../ui/element/events.js';
export {
  type DataRenderers,
  type FenceRenderers,
  type FollowUp,
  type FollowUps,
  type MessageRenderers,
  type ModelOption,
  type Renderer,
  type RendererContext,
  type Session,
  sessionContext,
  type ToolRenderers,
} from '../ui/element/session-context.js';
export { TaskPanel } from './elements/task-panel.js';
export { ToolCallCard } from './elements/tool-call-card.js';
export { ToolCallList } from './elements/tool-call-list.js';
export type { Fence } from '../ui/renderers/fence.js';
