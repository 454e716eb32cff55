// The entry `agent-ui-elements/extras/highlight`. Importing it turns the extra on; the library loads on first need.
import { useExtra } from '../../markdown/extras.js';

useExtra('highlight', async () => (await import('../../features/highlight/highlighter.js')).highlighterFor);
