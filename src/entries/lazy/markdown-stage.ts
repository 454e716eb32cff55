// The loaders and strings that Markdown needs. With a bundler, `agent-markdown` loads no other stage.
import { type Feature, register } from '../../core/registry/registry.js';
import markdown from '../../markdown/lazy.js';
import security from '../../security/lazy.js';
import renderers from '../../ui/renderers/lazy.js';
import strings from '../../ui/strings/lazy.js';
import { contentEn } from '../../ui/strings/locales/content-en.js';
import { loadPageStrings } from '../../ui/strings/page-strings.js';

const english: Feature = { strings: { en: contentEn } };

export function activate(): Promise<unknown> {
  for (const feature of [english, strings, markdown, security, renderers]) register(feature, { fallback: true });
  return loadPageStrings();
}
