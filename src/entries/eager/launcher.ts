// Registers the dialog of `agent-launcher`, so that it does not have to be loaded.
import { register } from '../../core/registry/registry.js';
import launcher from '../../elements/agent-launcher/eager.js';

register(launcher, { fallback: true });
