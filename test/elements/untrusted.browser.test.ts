import { expect } from '@open-wc/testing';
import { button, deep, deepAll, deepText, shows } from '../support/dom.js';
import { agUi } from '../support/frames.js';
import { alone, assistant, CHAT, mount, openEverything, running, textsOf } from '../support/page.js';

const MARKUP = `"'></textarea><img data-planted src=x onerror=planted()><script data-planted>planted()</script>`;
const call = (fields) => ({ type: 'tool', id: 'c', name: 'mail', status: 'completed', ...fields });
const asking = (fields) => call({ status: 'waiting_confirmation', ...fields });
const task = (fields) => ({ type: 'task', id: 't', title: 'Plan', status: 'running', steps: [], ...fields });
const artifact = (fields) => ({
  type: 'artifact',
  id: 'a',
  version: 1,
  title: 'A',
  mediaType: 'text/plain',
  content: '',
  ...fields,
});
const question = (fields) => ({ type: 'question', id: 'q', status: 'waiting_confirmation', ...fields });
const streamOf = (parts, fields = {}) => alone('agent-stream', { messages: [assistant(parts, fields)] });

async function expectOnlyText(root) {
  await openEverything(root);
  expect(deepText(root)).to.match(/<img data.planted src=x onerror=planted\(\)>/i);
  expect(deepAll(root, '[data-planted], [onerror], script, img').map(({ outerHTML }) => outerHTML)).to.eql([]);
}

describe('markup stays text', () => {
  const PARTS = {
    'an answer': { type: 'text', text: MARKUP },
    reasoning: { type: 'reasoning', text: MARKUP },
    "a tool's name": call({ name: MARKUP }),
    "a tool's title": call({ title: MARKUP }),
    "a tool's input": call({ input: { to: MARKUP } }),
    "a tool's result": call({ output: MARKUP }),
    "a tool's error": call({ status: 'failed', error: MARKUP }),
    'the reason for a denial': call({ status: 'denied', approval: { id: 'p', reason: MARKUP } }),
    "an approval's key": asking({ input: { [MARKUP]: 1 } }),
    "an approval's value": asking({ input: { to: MARKUP } }),
    "an approval's impact": asking({ approval: { id: 'p', impact: MARKUP } }),
    'a question': question({ message: MARKUP }),
    "a question's choice": question({ schema: { type: 'object', properties: { a: { enum: [MARKUP] } } } }),
    "a question's answer": question({ status: 'completed', answer: MARKUP }),
    "a task's title": task({ title: MARKUP }),
    "a step's title": task({ steps: [{ id: 's', title: MARKUP, status: 'running' }] }),
    "a step's error": task({ steps: [{ id: 's', title: 'S', status: 'failed', error: MARKUP }] }),
    "an artifact's card": artifact({ title: MARKUP }),
    "a source's title": { type: 'source', id: 's', url: '/doc', title: MARKUP },
    "a source's address": { type: 'source', id: 's', url: MARKUP },
    "a file's name": { type: 'file', mediaType: 'application/pdf', url: '/file', name: MARKUP },
    "an image's name": { type: 'file', mediaType: 'image/png', url: '/file', name: MARKUP },
    data: { type: 'data', name: 'note', data: MARKUP, visible: true },
  };
  for (const [place, part] of Object.entries(PARTS)) {
    it(`in ${place}`, async () => expectOnlyText(await streamOf([part])));
  }

  const ARTIFACTS = {
    title: { title: MARKUP },
    text: { content: MARKUP },
    code: { content: MARKUP, language: MARKUP },
    Markdown: { content: MARKUP, mediaType: 'text/markdown' },
  };
  for (const [place, fields] of Object.entries(ARTIFACTS)) {
    it(`in an artifact's ${place}`, async () =>
      expectOnlyText(await alone('artifact-viewer', { artifact: artifact(fields) })));
  }

  it("in a user's message", async () =>
    expectOnlyText(await streamOf([{ type: 'text', text: MARKUP }], { role: 'user' })));

  it("in the agent's error", async () => {
    const { session, finish } = await running();
    await finish(agUi.error(MARKUP));
    await expectOnlyText(session);
  });

  it("in a server's error", async () => {
    const { session } = await mount(CHAT, Response.json({ error: { message: MARKUP } }, { status: 500 }));
    await session.send('Go');
    await button(session, 'Retry');
    await expectOnlyText(session);
  });
});

describe('an address', () => {
  it('becomes a link by one policy in text, sources and files', async () => {
    const linksTo = async (url) => {
      const stream = await streamOf([
        { type: 'text', text: `[Text](${url})` },
        { type: 'file', mediaType: 'application/pdf', url, name: 'Paper' },
        { type: 'source', id: 's', url, title: 'Origin' },
      ]);
      await openEverything(stream);
      expect(deepText(stream)).to.match(/Text.*Paper.*Origin/s);
      return deepAll(stream, 'a').map((link) => `${link.getAttribute('href')} ${link.relList.contains('noopener')}`);
    };
    expect(await linksTo('/doc')).to.eql(Array(3).fill('/doc true'));
    for (const url of ['JavaScript:planted', 'data:text/html,a', 'file:///a']) expect(await linksTo(url)).to.eql([]);
  });
});

describe("a key named __proto__ in a tool's input", () => {
  it('shows in the approval, and changes no object', async () => {
    const { session, write, finish } = await running();
    write(agUi.call('c', 'mail', JSON.parse('{"__proto__":{"isAdmin":true}}')));
    await finish(agUi.ask('c'));
    await shows(session, 'isAdmin');
    expect([textsOf(deep(session, 'tool-call-card'), 'dt'), {}.isAdmin]).to.eql([['__proto__'], undefined]);
  });
});
