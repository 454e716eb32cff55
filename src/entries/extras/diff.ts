// The entry `agent-ui-elements/extras/diff`. The elements that show diffs register the same feature themselves.
import { register } from '../../core/registry/registry.js';
import coding from '../../features/coding/lazy.js';

register(coding, { fallback: true });
