// The entry `agent-ui-elements/elements/artifact-viewer`.
import '../eager/strings.js';
import { register } from '../../core/registry/registry.js';
import markdown from '../../markdown/eager.js';
import security from '../../security/eager.js';

export { ArtifactViewer } from '../../elements/artifact-viewer/define.js';

register(markdown, { fallback: true });
register(security, { fallback: true });
