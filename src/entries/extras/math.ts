// The entry `agent-ui-elements/extras/math`. Importing it turns the extra on; the library loads on first need.
import { useExtra } from '../../markdown/extras.js';

useExtra('math', async () => (await import('../../features/math/mathml.js')).toMathMl);
