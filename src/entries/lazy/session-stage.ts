// The loaders that a session and an empty chat need. They come with the first element of any kind.
import { type Feature, register } from '../../core/registry/registry.js';
import client from '../../client/lazy.js';
import connection from '../../client/connection/lazy.js';
import chat from '../../elements/agent-chat/lazy.js';
import composer from '../../elements/agent-composer/lazy.js';
import a2a from '../../features/a2a/lazy.js';
import acp from '../../features/acp/lazy.js';
import composerInput from '../../features/composer/lazy.js';
import history from '../../features/history/lazy.js';
import langGraph from '../../features/langgraph/lazy.js';
import models from '../../features/models/lazy.js';
import pageTools from '../../features/page-tools/lazy.js';
import protocols from '../../protocols/lazy.js';
import session from '../../session/lazy.js';
import strings from '../../ui/strings/lazy.js';
import { loadPageStrings } from '../../ui/strings/page-strings.js';

const elements: Feature = {
  elements: {
    'agent-composer': () => import('../../elements/agent-composer/define.js'),
    'agent-session': () => import('./session.js'),
  },
};

/** It waits for the page's language, so that no element shows in English first. */
export function activate(): Promise<unknown> {
  for (const feature of [
    elements,
    client,
    connection,
    chat,
    composer,
    composerInput,
    history,
    models,
    pageTools,
    protocols,
    a2a,
    acp,
    langGraph,
    session,
    strings,
  ])
    register(feature, { fallback: true });
  return loadPageStrings();
}
