// Each product as its own manual puts it on a page with a script tag, and the same answer in its own protocol.
import { readdirSync, readFileSync } from 'node:fs';
import { readDist, type Site } from '../site.ts';

export interface Subject {
  /** The product's files, under `/dist/`. */
  files(): Site;
  /** The body of a page with an inline chat. */
  chat: string;
  /** The body of a page with a closed launcher, if the product has one. */
  launcher?: string;
  sendKey: string;
  /** What `/agent` answers, as server-sent events. */
  events: object[];
  /** For ours, the entry's file in `dist/`. */
  ourScript?: string;
}

export const FIRST_WORDS = 'Weather in Lisbon';
export const LAST_WORDS = 'The week stays dry.';

const ANSWER = `## ${FIRST_WORDS}

It is **21 °C** and *sunny*, says [the forecast](https://example.com/lisbon), so take \`sunscreen\`.

- Morning: clear
- Evening: a light breeze

| Day | High |
| --- | ---: |
| Monday | 22 |

> ${LAST_WORDS}`;

function peerFiles(name: string): Site {
  const folder = new URL(`../node_modules/${name}/dist/`, import.meta.url);
  const files = readdirSync(folder).filter((file) => /\.(js|css)$/.test(file));
  return new Map(files.map((file) => [`/dist/${file}`, readFileSync(new URL(file, folder))]));
}

function ours(file: string): Subject {
  const script = `<script type="module" src="/dist/${file}"></script>`;
  return {
    ourScript: file,
    // With a touch screen, Enter alone breaks the line.
    sendKey: 'Control+Enter',
    files: () => new Map(readDist(true)),
    chat: `${script}<agent-chat src="/agent"></agent-chat>`,
    launcher: `${script}<agent-launcher src="/agent"></agent-launcher>`,
    events: [
      { type: 'RUN_STARTED', threadId: 't', runId: 'r' },
      { type: 'TEXT_MESSAGE_START', messageId: 'm', role: 'assistant' },
      { type: 'TEXT_MESSAGE_CONTENT', messageId: 'm', delta: ANSWER },
      { type: 'TEXT_MESSAGE_END', messageId: 'm' },
      { type: 'RUN_FINISHED', threadId: 't', runId: 'r' },
    ],
  };
}

const deepChat: Subject = {
  files: () => peerFiles('deep-chat'),
  // Given a font, it fetches none.
  chat: `<script type="module" src="/dist/deepChat.bundle.js"></script>
    <deep-chat connect='{"url":"/agent","stream":true}' style="width:100%;height:100dvh;font-family:system-ui"></deep-chat>`,
  sendKey: 'Enter',
  events: [{ text: ANSWER }],
};

const PERSONA_TARGET = '<div id="chat" style="height:100%"></div>';
const PERSONA_INLINE = "apiUrl: '/agent', launcher: { enabled: false, fullHeight: true }";

const installPersona = (options: string): string =>
  `<script>window.siteAgentConfig = { ${options} };</script><script src="/dist/install.global.js"></script>`;

const persona: Subject = {
  files: () => peerFiles('@runtypelabs/persona'),
  chat: PERSONA_TARGET + installPersona(`target: '#chat', config: { ${PERSONA_INLINE} }`),
  launcher: installPersona("config: { apiUrl: '/agent', launcher: { enabled: true } }"),
  sendKey: 'Enter',
  events: [
    { type: 'execution_start', executionId: 'r', kind: 'agent' },
    { type: 'text_start', executionId: 'r', id: 'm' },
    { type: 'text_delta', executionId: 'r', id: 'm', delta: ANSWER },
    { type: 'text_complete', executionId: 'r', id: 'm' },
    { type: 'execution_complete', executionId: 'r', kind: 'agent', success: true },
  ],
};

/** Its other documented way. It has no small launcher, but spares an inline chat the installer's round trips. */
const personaManual: Subject = {
  ...persona,
  chat: `${PERSONA_TARGET}<link rel="stylesheet" href="/dist/widget.css"><script src="/dist/index.global.js"></script>
    <script>
      const postprocessMessage = ({ text }) => AgentWidget.markdownPostprocessor(text);
      AgentWidget.initAgentWidget({ target: '#chat', config: { ${PERSONA_INLINE}, postprocessMessage } });
    </script>`,
  launcher: undefined,
};

export const PRODUCTS = {
  'ours-lazy': ours('agent-ui-elements.lazy.js'),
  'ours-one-file': ours('agent-ui-elements.js'),
  'deep-chat': deepChat,
  persona,
  'persona-manual': personaManual,
} satisfies Record<string, Subject>;

export type ProductName = keyof typeof PRODUCTS;
export const PRODUCT_NAMES = Object.keys(PRODUCTS) as ProductName[];
