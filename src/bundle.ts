// The entry of `dist/agent-ui-elements.js`: every element, with every extra ready to load from the files beside it.
import './extras/chart/index.js';
import './extras/csv/index.js';
import './extras/diff/index.js';
import './extras/highlight/index.js';
import './extras/locales/index.js';
import './extras/math/index.js';
import './extras/mcp/index.js';
import './extras/mermaid/index.js';
import './extras/protobuf/index.js';

export * from './index.js';
