import type { Services } from '../../toolkit/messages.js';
import { lookOf } from './call-look.js';
import { artifactTree } from './tree/artifact-tree.js';
import { changedFiles } from './changed-files.js';

export default { lookOf, changedFiles, artifactTree } satisfies Services['coding'];
