// The entry `agent-ui-elements/extras/highlight`. Importing it turns the extra on; the library loads on first need.
import { register } from '../../core/registry/registry.js';
import highlight from '../../features/highlight/lazy.js';

register(highlight, { fallback: true });
