// The entry `agent-ui-elements/extras/csv`. Importing it turns the extra on; the library loads on first need.
import { register } from '../../core/registry/registry.js';
import csv from '../../features/csv/lazy.js';

register(csv, { fallback: true });
