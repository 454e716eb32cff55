// The entry `agent-ui-elements/extras/protobuf`. Importing it turns the extra on; the library loads on first need.
import { register } from '../../core/registry/registry.js';
import protobuf from '../../features/protobuf/lazy.js';

register(protobuf, { fallback: true });
