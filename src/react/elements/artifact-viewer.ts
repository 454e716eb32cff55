import { ArtifactViewer as Element } from '../../elements/artifact-viewer/define.js';
import { wrap } from '../wrap.js';

export const ArtifactViewer = wrap('artifact-viewer', Element);
