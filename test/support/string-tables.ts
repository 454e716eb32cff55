// The built-in strings, put together from the core's table and those of the features.
import { entriesOf } from '../../src/core/registry/registry.js';
import '../../src/entries/eager/strings.js';
import '../../src/features/a2a/strings.js';
import '../../src/features/a2ui/strings.js';
import '../../src/features/acp/strings.js';
import '../../src/features/answer-extras/strings.js';
import '../../src/features/approvals/answer-strings.js';
import '../../src/features/approvals/decide-all-strings.js';
import '../../src/features/approvals/strings.js';
import '../../src/features/artifacts/strings.js';
import '../../src/features/chart/strings.js';
import '../../src/features/csv/strings.js';
import '../../src/features/coding/strings.js';
import '../../src/features/composer/strings.js';
import '../../src/features/editing/strings.js';
import '../../src/features/files/strings.js';
import '../../src/features/refused-files/strings.js';
import '../../src/features/history/errors.js';
import '../../src/features/history/strings.js';
import '../../src/features/import/strings.js';
import '../../src/features/import/report-strings.js';
import '../../src/features/inspector/strings.js';
import '../../src/features/mcp/strings.js';
import '../../src/features/mcp-apps/strings.js';
import '../../src/features/mermaid/strings.js';
import '../../src/features/models/strings.js';
import '../../src/features/page-tools/strings.js';
import '../../src/features/search/strings.js';
import '../../src/features/sources/strings.js';
import '../../src/features/tasks/strings.js';
import '../../src/features/tool-details/strings.js';
import '../../src/elements/agent-composer/strings.js';

export const tablesOf = (tag) => entriesOf('strings').flatMap(([lang, table]) => (lang === tag ? [table] : []));

export const en = Object.assign({}, ...tablesOf('en'));
export const zhHans = Object.assign({}, ...tablesOf('zh-Hans'));
