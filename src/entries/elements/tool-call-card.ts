// The entry `agent-ui-elements/elements/tool-call-card`.
import '../eager/strings.js';
import { register } from '../../core/registry/registry.js';
import approvals from '../../features/approvals/eager.js';
import coding from '../../features/coding/lazy.js';
import mcpApps from '../../features/mcp-apps/lazy.js';
import sources from '../../features/sources/eager.js';
import toolDetails from '../../features/tool-details/eager.js';
import security from '../../security/eager.js';
import renderers from '../../ui/renderers/eager.js';

export { ToolCallCard } from '../../elements/tool-call-card/define.js';

for (const feature of [approvals, coding, mcpApps, renderers, security, sources, toolDetails])
  register(feature, { fallback: true });
