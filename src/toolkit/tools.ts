// The part of `agent-ui-elements/extend` that tools that run in the page are built with. It needs no DOM.
export type { CallContext, McpHost, PageToolsService, ToolHost } from '../client/tool-services.js';
export type { Rules } from '../core/permissions.js';
export type { ToolDeclaration } from '../core/request.js';
export { explainProblems } from '../core/schema/explain.js';
export {
  type AppServer,
  impactOfTool,
  isPageAnswered,
  type McpServer,
  type PageTool,
  type ToolContext,
  type ToolGroup,
} from '../core/tools.js';
