// The entry `agent-ui-elements/extras/math`. Importing it turns the extra on; the library loads on first need.
import { register } from '../../core/registry/registry.js';
import math from '../../features/math/lazy.js';

register(math, { fallback: true });
