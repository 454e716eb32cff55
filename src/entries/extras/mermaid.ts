// The entry `agent-ui-elements/extras/mermaid`. Importing it turns the extra on; the library loads on first need.
import { register } from '../../core/registry/registry.js';
import mermaid from '../../features/mermaid/lazy.js';

register(mermaid, { fallback: true });
