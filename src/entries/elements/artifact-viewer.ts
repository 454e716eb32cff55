// The entry `agent-ui-elements/elements/artifact-viewer`.
import '../eager/strings.js';
import { register } from '../../core/registry/registry.js';
import viewer from '../../elements/artifact-viewer/lazy.js';
import coding from '../../features/coding/lazy.js';
import markdown from '../../markdown/eager.js';
import security from '../../security/eager.js';

export { ArtifactViewer } from '../../elements/artifact-viewer/define.js';

for (const feature of [viewer, coding, markdown, security]) register(feature, { fallback: true });
