import { define } from '../../ui/element/define.js';
import { AgentMarkdown } from './agent-markdown.js';

define('agent-markdown', AgentMarkdown);

export { AgentMarkdown };

declare global {
  interface HTMLElementTagNameMap {
    'agent-markdown': AgentMarkdown;
  }
}
