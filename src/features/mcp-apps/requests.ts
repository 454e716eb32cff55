// What an app may ask for beyond its own frame: its server, the conversation and links.
import { ask } from '../../toolkit/content.js';
import { asRecord, isRecord, type Json, type JsonObject, toText } from '../../toolkit/core.js';
import { isSafeLink, type PartContext } from '../../toolkit/messages.js';
import { type Handler, Rate } from './bridge.js';
import { share } from './model-context.js';
import { linkPrompt, messagePrompt, type Prompts } from './prompts.js';
import type { AppPart, AppSource } from './source.js';
import type { ToolCalls } from './tool-calls.js';

/** The app as it is now. */
export interface Requester {
  readonly part: AppPart;
  readonly source: AppSource;
  readonly context: PartContext;
  readonly prompts: Prompts;
  readonly calls: ToolCalls;
  /** It is set once the app has closed. */
  readonly problem?: string;
  setFull(isFull: boolean): void;
}

const MAX_REQUESTS_PER_SECOND = 20;
const MAX_OPEN_REQUESTS = 20;
const MAX_TEXT_LENGTH = 32_000;
const MAX_STATE_BYTES = 256 * 1024;

/** What `requestHandlers` serves, as an app is told. */
export const capabilitiesFor = ({ server }: AppSource): JsonObject => ({
  ...(server && { serverTools: {}, serverResources: {} }),
  openLinks: {},
  message: { text: {} },
  updateModelContext: { text: {}, structuredContent: {} },
  viewState: { maxBytes: MAX_STATE_BYTES },
});

/** The text of content blocks. Early apps send one block in place of a list. */
const textsIn = (content: Json | undefined): string[] =>
  [content].flat().flatMap((block) => (asRecord(block).type === 'text' ? toText(asRecord(block).text) : []));

function bounded(text: string): string {
  if (text.length > MAX_TEXT_LENGTH) throw new Error(`A text may have at most ${MAX_TEXT_LENGTH} characters.`);
  return text;
}

/** Refuses requests that come too fast, or while too many are open. */
function limiter(): (handler: Handler) => Handler {
  const rate = new Rate(MAX_REQUESTS_PER_SECOND);
  let open = 0;
  return (handler) => async (params, signal) => {
    if (open >= MAX_OPEN_REQUESTS || !rate.allows()) throw new Error('The app makes too many requests.');
    open++;
    try {
      return await handler(params, signal);
    } finally {
      open--;
    }
  };
}

export function requestHandlers(app: Requester): [method: string, handler: Handler][] {
  const limited = limiter();
  const forward = (method: 'resources/read' | 'resources/list'): [string, Handler] => [
    method,
    limited(({ uri, cursor }, signal) => {
      const { server, embedded } = app.source;
      if (!server || embedded) throw new Error('The app may not read resources.');
      return server.request(method, { uri, cursor }, signal);
    }),
  ];

  const sendMessage: Handler = async ({ content }, signal) => {
    const text = bounded(textsIn(content).join('\n').trim());
    if (!text || !(await app.prompts.ask(messagePrompt(text), signal))) return { isError: true };
    // The answer would arrive behind the app.
    app.setFull(false);
    if (ask(app.context.host, 'agent-send', { text, files: [] })) void app.context.session?.send(text);
    return {};
  };
  const openLink: Handler = async ({ url }, signal) => {
    const text = bounded(toText(url));
    const link = URL.canParse(text) && isSafeLink(text) ? new URL(text) : undefined;
    // A name before the host is there to be mistaken for it.
    if (!link || link.username || link.password) return { isError: true };
    return (await app.prompts.ask(linkPrompt(link), signal)) ? {} : { isError: true };
  };
  const updateModelContext: Handler = ({ content, structuredContent }) => {
    // While it winds up, another conversation may be open.
    if (app.problem) throw new Error('The app has closed.');
    const text = bounded([...textsIn(content), toText(structuredContent ?? undefined)].join('\n').trim());
    share(app, app.source.uri, text, app.context);
    app.context.redraw();
  };
  const saveState: Handler = ({ state }) => {
    if (new TextEncoder().encode(toText(state)).length > MAX_STATE_BYTES) throw new Error('The state is too large.');
    app.context.state.saved = isRecord(state) ? state : null;
  };

  return [
    ['ping', () => ({})],
    ['tools/call', limited((params, signal) => app.calls.run(params, signal))],
    forward('resources/read'),
    forward('resources/list'),
    ['ui/message', limited(sendMessage)],
    ['ui/open-link', limited(openLink)],
    ['ui/update-model-context', updateModelContext],
    ['ui/set-view-state', saveState],
  ];
}
