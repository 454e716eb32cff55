// The entry `agent-ui-elements/extras/diff`. Importing it turns the extra on; the library loads on first need.
import { useExtra } from '../../design/artifact-extras.js';

useExtra('diff', async () => (await import('./diff-view.js')).diffView);
