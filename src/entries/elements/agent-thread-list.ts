// The entry `agent-ui-elements/elements/agent-thread-list`.
import '../eager/strings.js';
import { register } from '../../core/registry/registry.js';
import search from '../../features/search/eager.js';

export { AgentThreadList } from '../../elements/agent-thread-list/define.js';

register(search, { fallback: true });
