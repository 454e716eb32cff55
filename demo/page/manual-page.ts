import { html } from 'hono/html';
import type { Section } from '../agent/manual.js';

/** The manual's prose is wrapped by hand, and `agent-markdown` keeps each line break, as a chat should. */
const unwrap = (text: string): string =>
  text.replace(/^ *(`{3,})[^]*?^ *\1|(?<=\S)\n *(?![\s|#>]|[-*] |\d+\. |```|$)/gm, (found, fence) =>
    fence ? found : ' ',
  );

/** A page of the manual. Each section is an element of its own, since a link cannot point into a shadow root. */
export function renderManualPage(sections: Section[]): ReturnType<typeof html> {
  return html`<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>${sections[0]?.heading} · agent-ui-elements</title>
    <link rel="icon" href="data:," />
    <link rel="stylesheet" href="/page.css" />
    <script type="module" src="/manual-page.js"></script>
  </head>
  <body class="manual">
    <main>
      ${sections.map(({ id, text }) => html`<section id="${id}"><agent-markdown image-hosts="self" text="${unwrap(text)}"></agent-markdown></section>`)}
    </main>
  </body>
</html>`;
}
