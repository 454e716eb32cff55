// The entry `agent-ui-elements/extras/diff`. Importing it turns the extra on; the library loads on first need.
import { register } from '../../core/registry/registry.js';
import diff from '../../features/diff/lazy.js';

register(diff, { fallback: true });
