// The entry `agent-ui-elements/extras/mcp`. Importing it turns the extra on; the library loads on first need.
import { register } from '../../core/registry/registry.js';
import mcp from '../../features/mcp/lazy.js';

register(mcp, { fallback: true });
