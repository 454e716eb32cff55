// The entry `agent-ui-elements/extras/diff`. Importing it turns the extra on; the library loads on first need.
import { useExtra } from '../../features/artifacts/artifact-extras.js';

useExtra('diff', async () => (await import('../../features/diff/diff-view.js')).diffView);
