// The entry `agent-ui-elements/elements/agent-markdown`.

export { AgentMarkdown } from '../../elements/agent-markdown/define.js';
