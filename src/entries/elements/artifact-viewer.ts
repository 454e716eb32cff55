// The entry `agent-ui-elements/elements/artifact-viewer`.

export { ArtifactViewer } from '../../elements/artifact-viewer/define.js';
