// The entry `agent-ui-elements/extras/locales`. Importing it offers these languages; each loads on first need.
import { register } from '../../core/registry/registry.js';
import locales from '../../features/locales/lazy.js';

register(locales, { fallback: true });
