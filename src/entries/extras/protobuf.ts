// The entry `agent-ui-elements/extras/protobuf`. Importing it turns the extra on; the library loads on first need.
import { useExtra } from '../../client/extras.js';
import { keepZodFromEval } from '../../security/no-eval.js';

useExtra('protobuf', async () => {
  keepZodFromEval();
  return (await import('../../features/protobuf/protobuf.js')).readEvents;
});
