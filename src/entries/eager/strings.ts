// Registers the two languages that every eager entry has.
import './autoload.js';
import { register } from '../../core/registry/registry.js';
import english from '../../ui/strings/english.js';
import { contentEn } from '../../ui/strings/locales/content-en.js';
import zhHans from '../../ui/strings/locales/zh-hans.js';

register(english, { fallback: true });
register({ strings: { en: contentEn, 'zh-Hans': zhHans } }, { fallback: true });

// The type `Strings` has the keys of every feature, whichever of them a page imports.
export type {} from '../../features/a2a/strings.js';
export type {} from '../../features/a2ui/strings.js';
export type {} from '../../features/approvals/answer-strings.js';
export type {} from '../../features/approvals/decide-all-strings.js';
export type {} from '../../features/acp/strings.js';
export type {} from '../../features/approvals/strings.js';
export type {} from '../../features/answer-extras/strings.js';
export type {} from '../../features/models/strings.js';
export type {} from '../../features/artifacts/strings.js';
export type {} from '../../features/chart/strings.js';
export type {} from '../../features/csv/strings.js';
export type {} from '../../features/coding/strings.js';
export type {} from '../../features/composer/strings.js';
export type {} from '../../features/editing/strings.js';
export type {} from '../../features/files/strings.js';
export type {} from '../../features/refused-files/strings.js';
export type {} from '../../features/history/errors.js';
export type {} from '../../features/history/strings.js';
export type {} from '../../features/import/strings.js';
export type {} from '../../features/import/report-strings.js';
export type {} from '../../features/inspector/strings.js';
export type {} from '../../features/mcp/strings.js';
export type {} from '../../features/mcp-apps/strings.js';
export type {} from '../../features/mermaid/strings.js';
export type {} from '../../features/page-tools/strings.js';
export type {} from '../../features/search/strings.js';
export type {} from '../../features/sources/strings.js';
export type {} from '../../features/tasks/strings.js';
export type {} from '../../features/tool-details/strings.js';
export type {} from '../../elements/agent-composer/strings.js';
