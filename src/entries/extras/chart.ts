// The entry `agent-ui-elements/extras/chart`. Importing it turns the extra on; the library loads on first need.
import { useExtra } from '../../features/artifacts/artifact-extras.js';

useExtra('chart', async () => (await import('../../features/chart/chart-view.js')).chartView);
