// The entry `agent-ui-elements/extras/chart`. Importing it turns the extra on; the library loads on first need.
import { register } from '../../core/registry/registry.js';
import chart from '../../features/chart/lazy.js';

register(chart, { fallback: true });
