// The entry `agent-ui-elements/elements/agent-composer`.
import '../eager/strings.js';
import { register } from '../../core/registry/registry.js';
import composer from '../../elements/agent-composer/eager.js';
import acpViews from '../../features/acp/lazy-views.js';
import input from '../../features/composer/lazy.js';
import models from '../../features/models/lazy.js';

export { AgentComposer } from '../../elements/agent-composer/define.js';

for (const feature of [acpViews, composer, input, models]) register(feature, { fallback: true });
