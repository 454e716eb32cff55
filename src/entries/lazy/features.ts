import connection from '../../client/connection/lazy.js';
import client from '../../client/lazy.js';
import agentChat from '../../elements/agent-chat/lazy.js';
import agentComposer from '../../elements/agent-composer/lazy.js';
import approvals from '../../features/approvals/lazy.js';
import artifacts from '../../features/artifacts/lazy.js';
import editing from '../../features/editing/lazy.js';
import files from '../../features/files/lazy.js';
import history from '../../features/history/lazy.js';
import pageTools from '../../features/page-tools/lazy.js';
import search from '../../features/search/lazy.js';
import sources from '../../features/sources/lazy.js';
import tasks from '../../features/tasks/lazy.js';
import toolDetails from '../../features/tool-details/lazy.js';
import markdown from '../../markdown/lazy.js';
import protocols from '../../protocols/lazy.js';
import security from '../../security/lazy.js';
import session from '../../session/lazy.js';
import strings from '../../ui/strings/lazy.js';
import { type Feature, register } from '../../core/registry/registry.js';
import { loadPageStrings } from '../../ui/strings/page-strings.js';
import elements from './elements.js';

const FEATURES: Feature[] = [
  elements,
  connection,
  client,
  agentChat,
  agentComposer,
  approvals,
  artifacts,
  editing,
  files,
  history,
  pageTools,
  search,
  sources,
  tasks,
  toolDetails,
  markdown,
  protocols,
  security,
  session,
  strings,
];

/** Registers a loader for everything but the extras. It waits for the page's language, so that no element shows in English first. */
export function activate(): Promise<unknown> {
  for (const feature of FEATURES) register(feature, { fallback: true });
  return loadPageStrings();
}
