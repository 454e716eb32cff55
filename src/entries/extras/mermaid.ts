// The entry `agent-ui-elements/extras/mermaid`. Importing it turns the extra on; the library loads on first need.
import { useExtra } from '../../markdown/extras.js';

useExtra('mermaid', async () => (await import('../../features/mermaid/draw.js')).drawDiagram);
