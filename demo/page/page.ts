import { html } from 'hono/html';
import { WORDS } from './words.js';

type Html = ReturnType<typeof html>;

const SOURCES = { 'ai-sdk': '/api/ai-sdk', 'ag-ui': '/api/ag-ui', 'agent-runtime': '/api/agent-runtime/chat' };
/** AG-UI is first, since an AI SDK approval cannot be edited. */
const PROTOCOLS = { 'ag-ui': 'AG-UI', 'ai-sdk': 'AI SDK', 'agent-runtime': 'agent-runtime' };
const LANGUAGES = { en: 'EN', 'zh-CN': '中文' };

/** The option that the query names, or else the first. */
function pick<K extends string>(options: Record<K, string>, wanted = ''): K {
  const keys = Object.keys(options) as [K, ...K[]];
  return keys.find((key) => key.toLowerCase().startsWith(wanted.toLowerCase())) ?? keys[0];
}

export function renderPage(query: Record<string, string>, modelName: string | undefined): Html {
  const chosen = {
    protocol: pick(PROTOCOLS, query.protocol),
    lang: pick(LANGUAGES, query.lang),
    theme: pick(WORDS.en.themes, query.theme),
  };
  const words = WORDS[chosen.lang];
  const choice = (name: keyof typeof chosen, options: Record<string, string>): Html =>
    html`<nav aria-label="${words[name]}">${Object.entries(options).map(
      ([value, label]) =>
        html`<a href="?${new URLSearchParams({ ...chosen, [name]: value }).toString()}" aria-current="${String(value === chosen[name])}">${label}</a>`,
    )}</nav>`;
  const themes = Object.entries(words.themes).map(
    ([value, label]) => html`<li><button type="button" value="${value}">${label}</button></li>`,
  );
  // The `suggestions` attribute takes four plain prompts. Its slot takes more, with a line on what each shows.
  const suggestions = Object.entries(words.captions).map(([name, caption]) => {
    const prompt = words.prompts[name as keyof typeof words.captions];
    return html`<button type="button" value="${prompt}" aria-label="${prompt}" aria-describedby="${name}">${prompt}<small id="${name}">${caption}</small></button>`;
  });

  return html`<!doctype html>
<html lang="${chosen.lang}" data-theme="${chosen.theme}">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>agent-ui-elements</title>
    <link rel="icon" href="data:," />
    <link rel="stylesheet" href="/page.css" />
    <script type="module" src="/page.js"></script>
  </head>
  <body>
    <header>
      <div>
        <h1>agent-ui-elements</h1>
        <p>${modelName ? words.real(modelName) : words.scripted}</p>
      </div>
      ${choice('protocol', PROTOCOLS)} ${choice('lang', LANGUAGES)}
      <menu id="themes" aria-label="${words.theme}">${themes}</menu>
      <menu>
        <li><button id="inspect" type="button" aria-expanded="false" aria-controls="inspector">${words.inspector}</button></li>
      </menu>
    </header>
    <main>
      <agent-chat id="chat" while-running="queue" persist persist-key="${chosen.lang}" data-words="${JSON.stringify(words)}" src="${SOURCES[chosen.protocol]}" protocol="${chosen.protocol}" greeting="${words.greeting}">
        <div slot="suggestions" class="suggestions">${suggestions}</div>
      </agent-chat>
      <agent-inspector id="inspector" for="chat" hidden></agent-inspector>
    </main>
  </body>
</html>`;
}
