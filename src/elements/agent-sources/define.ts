import { define } from '../../ui/element/define.js';
import { AgentSources } from './agent-sources.js';

define('agent-sources', AgentSources);

export { AgentSources };

declare global {
  interface HTMLElementTagNameMap {
    'agent-sources': AgentSources;
  }
}
