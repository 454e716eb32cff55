// The entry `agent-ui-elements/extras/mcp`. Importing it turns the extra on; the library loads on first need.
import { useExtra } from '../../client/extras.js';
import { keepZodFromEval } from '../../security/no-eval.js';

useExtra('mcp', async () => {
  keepZodFromEval();
  return (await import('../../features/mcp/mcp.js')).connect;
});
