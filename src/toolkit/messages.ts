// The part of `agent-ui-elements/extend` that views of messages, parts and tool calls are built with.
export type { PartContext, PartView, ToolDetails, ToolView } from '../ui/renderers/message-views.js';
