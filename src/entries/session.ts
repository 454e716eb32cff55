// Registers all that a session needs, so that none of it has to be loaded.
import { registerClient } from './client.js';

registerClient();
