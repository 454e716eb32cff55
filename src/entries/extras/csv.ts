// The entry `agent-ui-elements/extras/csv`. Importing it turns the extra on; the library loads on first need.
import { useExtra } from '../../features/artifacts/artifact-extras.js';

useExtra('csv', async () => (await import('../../features/csv/csv-view.js')).tableView);
