// What an element's source draws and fires, read from its class and all that it imports.
import { existsSync, readFileSync } from 'node:fs';

/** What an element draws through the registry, and so does not import. */
const WORKSPACE = ['entries/eager/chat.ts'];
const REGISTERED = { 'agent-chat': WORKSPACE, 'agent-launcher': [...WORKSPACE, 'elements/agent-launcher/eager.ts'] };

function readAll(url, texts = new Map()) {
  if (texts.has(url.href) || !existsSync(url)) return texts;
  const text = readFileSync(url, 'utf8').replace(/\/\*[^]*?\*\/|css`[^`]*`/g, '');
  texts.set(url.href, text);
  for (const [, path] of text.matchAll(/^import (?!type )[^;]*?from '(\.[^']+)\.js'/gm))
    readAll(new URL(`${path}.ts`, url), texts);
  return texts;
}

const captured = (text, pattern) => [...new Set([...text.matchAll(pattern)].map((match) => match[1]))];

export function namesIn(text) {
  return {
    cssParts: captured(text, /\spart="([^"]+)"/g)
      .flatMap((names) => names.split(' '))
      .flatMap((name) => ['user', 'assistant', 'system'].map((role) => name.replace('${role}', role)))
      .filter((name, index, all) => all.indexOf(name) === index),
    slots: captured(text, /<slot name="([^"]+)"/g),
    events: captured(text, /\b(?:ask|fireEvent)\(([^;{]*)/g).flatMap((call) => captured(call, /'(agent-[\w-]+)'/g)),
    /** The opening tags of the library's elements that it draws. */
    nested: [...text.matchAll(/<((?:agent|tool|task|artifact)-[a-z-]+)[^>]*/g)].map(([markup, tag]) => ({
      markup,
      tag,
    })),
  };
}

/** The views that an element draws and does not import. */
const VIEWS = {
  'agent-stream': [
    'approvals/question-view',
    'editing/editing-views',
    'files/file-part-view',
    'search/thread-search',
    'sources/answer-sources',
    'subagents/subagent-view',
    'tasks/task-view',
  ],
  'tool-call-card': ['approvals/approval-view', 'sources/search-view', 'tool-details/mail-view'],
};

export function sourceOf(tag) {
  const texts = new Map();
  for (const file of [`elements/${tag}/${tag}.ts`, ...(REGISTERED[tag] ?? [])])
    readAll(new URL(`../../src/${file}`, import.meta.url), texts);
  for (const view of VIEWS[tag] ?? []) readAll(new URL(`../../src/features/${view}.ts`, import.meta.url), texts);
  return namesIn([...texts.values()].join('\n'));
}
