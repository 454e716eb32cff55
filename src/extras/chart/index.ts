// The entry `agent-ui-elements/extras/chart`. Importing it turns the extra on; the library loads on first need.
import { useExtra } from '../../design/artifact-extras.js';

useExtra('chart', async () => (await import('./chart-view.js')).chartView);
