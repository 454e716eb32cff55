import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { answer } from '../../examples/feature/agent.js';
import { press, say, seen, serveSite, STRICT_POLICY, useBrowser } from '../support/browser.js';

const featureFor = (entry) => `
import { html, loadToolkit, register } from './${entry}';

const EVENTS = {
  say: ([text]) => [{ type: 'text-delta', text }],
  offer: ([toolCallId, times, , guests]) => [
    { type: 'tool-input', toolCallId, name: 'book_table', input: { guests, times } },
    { type: 'approval-request', toolCallId, approval: { id: toolCallId, allowed: ['respond'] } },
  ],
  booked: ([toolCallId, , output]) => [{ type: 'tool-result', toolCallId, output }],
  done: () => [{ type: 'run-end', status: 'completed' }],
};
register({
  protocols: {
    tables: {
      encode: ({ runId, trigger, state, answers }) =>
        ({ runId, trigger, texts: [], ...state, decisions: answers.map(({ id, answer }) => ({ id, ...answer })) }),
      createDecoder: () => ({ decodeFrame: ({ event, data }) => EVENTS[event](data) }),
    },
  },
  toolViews: { book_table: () => import('./view.js') },
  composerControls: {
    guests: {
      render: (session, { t }) =>
        html\`<button @click=\${() => (session.state = { guests: 6 })}>\${t('tablesSix')}</button>\`,
    },
  },
  elements: { 'message-count': () => import('./count.js') },
  strings: { en: { tablesSix: 'Six of us', tablesCount: '{count} messages' }, 'zh-Hans': { tablesSix: '六位' } },
});
Object.assign(window, { loadToolkit, register });
`;

const viewFor = (entry) => `
import { loadToolkit } from './${entry}';

const { html, iconButton } = await loadToolkit();
export default {
  render({ input }, { state, redraw, respond }) {
    const time = input.times[(state.index ??= 0)];
    return html\`\${iconButton('Later', 'plus', () => (state.index++, redraw()))}
      <button @click=\${() => respond({ answer: time })}>\${input.guests} at \${time}</button>\`;
  },
};
`;

const elementFor = (entry) => `
import { loadToolkit } from './${entry}';

const { AgentElement, baseStyles, define, html, StoreController } = await loadToolkit();
define('message-count', class extends AgentElement {
  static styles = baseStyles;
  stored = new StoreController(this, () => this.source, (store) => ({ count: store.getSnapshot().messages.length }));
  render() {
    return html\`<p>\${this.t('tablesCount', this.stored.value)}</p>\`;
  }
});
`;

for (const entry of ['agent-ui-elements.js', 'agent-ui-elements.lazy.js']) {
  describe(`a feature in a plain script, with ${entry}`, () => {
    const open = useBrowser();

    async function visit(context) {
      const file = (type, text) => (_, response) =>
        response.writeHead(200, { 'content-type': type, 'content-security-policy': STRICT_POLICY }).end(text);
      const routes = {
        '/': file(
          'text/html',
          '<!doctype html><link rel="icon" href="data:,"><script type="module" src="feature.js"></script><agent-chat id="chat" src="/api" protocol="tables"></agent-chat>',
        ),
        '/feature.js': file('text/javascript', featureFor(entry)),
        '/count.js': file('text/javascript', elementFor(entry)),
        '/view.js': file('text/javascript', viewFor(entry)),
      };
      const { url, requests } = await serveSite(context, { body: '', routes, api: answer });
      return { page: await open(url), requests };
    }

    it('brings a protocol, a control, strings and a view that loads on need', async (context) => {
      const { page, requests } = await visit(context);
      await press(page, 'Six of us');
      assert.ok(!requests.includes('/view.js'));
      await say(page, 'A table tonight?', 'waiting_confirmation');
      await press(page, 'Later');
      await press(page, '6 at 18:30');
      await seen(page, 'See you at 18:30.');
      await page.evaluate(() => (document.documentElement.lang = 'zh-CN'));
      await page.getByRole('button', { name: '六位' }).waitFor();
    });

    it('brings an element that loads when its tag appears, and follows the session', async (context) => {
      const { page, requests } = await visit(context);
      await press(page, 'Six of us');
      assert.ok(!requests.includes('/count.js'));
      await page.evaluate(() =>
        document.body.appendChild(document.createElement('message-count')).setAttribute('for', 'chat'),
      );
      await page.getByText('0 messages').waitFor();
      await say(page, 'A table tonight?', 'waiting_confirmation');
      await page.getByText('2 messages').waitFor();
    });

    it('gets the names of `extend` from loadToolkit(), with the registry of the page', async (context) => {
      const { page } = await visit(context);
      const given = await page.evaluate(async () => {
        const toolkit = await window.loadToolkit();
        const names = Object.keys(toolkit).filter((name) => toolkit[name] !== undefined);
        return { names: names.sort(), isSameRegistry: toolkit.register === window.register };
      });
      const names = Object.keys(await import('agent-ui-elements/extend')).sort();
      assert.deepEqual(given, { names, isSameRegistry: true });
    });
  });
}
