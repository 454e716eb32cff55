// The entry of `dist/agent-ui-elements.js`: every element, with every extra ready to load from the files beside it.
import './extras/chart.js';
import './extras/csv.js';
import './extras/highlight.js';
import './extras/locales.js';
import './extras/math.js';
import './extras/mcp.js';
import './extras/mermaid.js';
import './extras/protobuf.js';

export * from './index.js';
export * from './script-api.js';
