import { define } from '../../ui/element/define.js';
import { ArtifactViewer } from './artifact-viewer.js';

define('artifact-viewer', ArtifactViewer);

export { ArtifactViewer };

declare global {
  interface HTMLElementTagNameMap {
    'artifact-viewer': ArtifactViewer;
  }
}
