import { ArtifactViewer as Element } from '../../entries/elements/artifact-viewer.js';
import { wrap } from '../wrap.js';

export const ArtifactViewer = wrap('artifact-viewer', Element);
