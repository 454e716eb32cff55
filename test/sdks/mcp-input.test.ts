// What an MCP server asks of the user, and the images that it gives the model.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { UrlElicitationRequiredError } from '@modelcontextprotocol/sdk/types.js';
import '../../src/entries/extras/mcp.js';
import { whole } from '../support/approvals.js';
import { connect } from '../support/client.js';
import { agUi, ALL_PROTOCOLS, anthropic, openAiChat, openAiResponses } from '../support/frames.js';
import { asking, eventually, mcpServer, PIXEL, said } from './mcp-servers.js';

const FORM = {
  mode: 'form',
  message: 'Which berth?',
  requestedSchema: { type: 'object', properties: { approved: { type: 'boolean' } } },
};
const LINK = { mode: 'url', message: 'Pay the fee', url: 'https://pay.example/1', elicitationId: 'e1' };

/** A client whose agent calls the server's one tool. */
async function chat(t, revision, moor, p = openAiChat, ...later) {
  const server = await mcpServer(t, revision, { moor });
  const made = connect(
    p,
    whole(p, p.call('c', 'moor', { place: 'Bergen' })),
    whole(p, p.text('Done.', 'm2'), ...later),
  );
  made.client.options.mcpServers = [{ url: server.url, trusted: true }];
  t.after(() => made.client.close());
  const ended = made.client.send('Go');
  const question = () => eventually(() => made.store.getSnapshot().waiting[0]);
  const reply = async (answer) => void made.client.respond((await question()).id, answer);
  const told = async () => (await ended, made.requests.at(-1).body.messages.at(-1).content);
  return { ...made, server, ended, question, reply, told };
}

for (const revision of [2025, 2026]) {
  describe(`elicitation by a server of ${revision}`, () => {
    it('tells accept, decline and cancel apart, and keeps the question from the agent', async (t) => {
      for (const [params, answer, expected] of [
        [FORM, { answer: { approved: false } }, { action: 'accept', content: { approved: false } }],
        [FORM, { approved: false }, { action: 'decline' }],
        [FORM, { canceled: true }, { action: 'cancel' }],
        [LINK, { approved: true }, { action: 'accept' }],
      ]) {
        const { store, server, requests, question, reply, told } = await chat(t, revision, asking(revision, params));
        assert.equal((await question()).from, `harbour · ${new URL(server.url).host}`);
        assert.equal(store.status, 'waiting_confirmation');
        await reply(answer);
        assert.deepEqual(JSON.parse(await told()), expected);
        assert.deepEqual([requests.length, JSON.stringify(requests).includes(params.message)], [2, false]);
      }
    });

    it('does not count the time that the user takes', async (t) => {
      t.mock.timers.enable({ apis: ['setTimeout'] });
      const server = await mcpServer(t, revision, { moor: asking(revision, FORM) });
      const { client, store, statuses } = connect(
        agUi,
        whole(agUi, agUi.call('c', 'moor', { place: 'B' })),
        whole(agUi),
      );
      client.options.mcpServers = [{ url: server.url, trusted: true }];
      store.limits = { stallTimeout: 1000 };
      t.after(() => client.close());
      const ended = client.send('Go');
      const { id } = await new Promise((resolve) => store.onEvent(({ question }) => question && resolve(question)));
      t.mock.timers.tick(5000);
      void client.respond(id, { answer: {} });
      await ended;
      assert.deepEqual(statuses(), ['completed']);
    });

    it('closes the question on Stop, and in a stored conversation', async (t) => {
      const { client, store, parts, statuses, question, ended } = await chat(t, revision, asking(revision, FORM));
      await question();
      const reloaded = connect(openAiChat);
      reloaded.client.restore(store.getTranscript());
      assert.deepEqual([reloaded.store.status, reloaded.parts('question')[0].status], ['idle', 'canceled']);
      client.stop();
      assert.deepEqual(
        [await ended, statuses(), parts('question')[0].status],
        [{ status: 'interrupted' }, ['canceled'], 'canceled'],
      );
    });

    it('refuses an address that is not on the web', async (t) => {
      const { parts, told } = await chat(t, revision, asking(revision, { ...LINK, url: 'javascript:alert(1)' }));
      assert.match(await told(), /Only an http or https address/);
      assert.deepEqual(parts('question'), []);
    });
  });
}

describe('a server that needs a visit before it runs a call', () => {
  for (const notifies of [true, false])
    it(`gets the call again once ${notifies ? 'it says' : 'the user says'} that the visit is over`, async (t) => {
      let notify;
      const moor = (_input, { server }) => {
        if (notify) return said('Moored');
        notify = server.createElicitationCompletionNotifier('e1');
        throw new UrlElicitationRequiredError([LINK]);
      };
      const { server, question, reply, told } = await chat(t, 2025, moor);
      await reply({ approved: true });
      assert.deepEqual([(await question()).url, server.sent('tools/call').length], [LINK.url, 1]);
      await (notifies ? notify() : reply({ answer: {} }));
      assert.equal(await told(), 'Moored');
    });

  it('withdraws its question when its connection drops', async (t) => {
    const { server, question, parts, statuses, ended } = await chat(t, 2025, asking(2025, FORM));
    await question();
    server.drop();
    assert.deepEqual(
      [(await ended).status, statuses(), parts('question')[0].status],
      ['completed', ['failed'], 'canceled'],
    );
  });
});

describe('images in a result', () => {
  const image = { type: 'image', mimeType: 'image/jpeg', data: PIXEL };
  const shot = () => ({ content: [...said('Before').content, image, ...said('After').content] });
  const url = `data:image/png;base64,${PIXEL}`;
  const versioned = { ...agUi, start: [{ ...agUi.start[0], protocolVersion: '1.0' }] };
  const bodyOf = async (...given) => {
    const { ended, requests } = await chat(...given);
    await ended;
    return requests[1].body;
  };

  it('reach Anthropic and the Responses API in their places, under their real type', async (t) => {
    const source = { type: 'base64', media_type: 'image/png', data: PIXEL };
    assert.deepEqual((await bodyOf(t, 2026, shot, anthropic)).messages.at(-1).content[0].content, [
      { type: 'text', text: 'Before' },
      { type: 'image', source },
      { type: 'text', text: 'After' },
    ]);
    assert.deepEqual((await bodyOf(t, 2026, shot, openAiResponses)).input.at(-1).output, [
      { type: 'input_text', text: 'Before' },
      { type: 'input_image', image_url: url, detail: 'auto' },
      { type: 'input_text', text: 'After' },
    ]);
  });

  it('reach an AG-UI server that states its version, and outlast its echo', async (t) => {
    const content = [{ type: 'text', text: 'echo' }];
    const { ended, requests, parts } = await chat(t, 2026, shot, versioned, agUi.result('c', content));
    await ended;
    const { messages } = RunAgentInputSchema.parse(requests[1].body);
    assert.deepEqual(messages.at(-1).content[1], {
      type: 'image',
      source: { type: 'data', value: PIXEL, mimeType: 'image/png' },
    });
    assert.deepEqual(parts('tool')[0].output.content, shot().content);
  });

  it('become a note elsewhere, also where the structured content repeats them', async (t) => {
    const data = Buffer.concat([Buffer.from(PIXEL, 'base64'), Buffer.alloc(3000, 'pixels')]).toString('base64');
    const repeated = () => ({ content: [{ ...image, data }], structuredContent: { data } });
    for (const p of ALL_PROTOCOLS.filter((p) => p !== anthropic && p !== openAiResponses)) {
      const sent = JSON.stringify(await bodyOf(t, 2026, repeated, p));
      assert.deepEqual(
        [p.name, /Image given to the user/.test(sent), sent.includes(data.slice(0, 20))],
        [p.name, true, false],
      );
    }
  });

  it('give way to newer ones, once a request would have more than a provider takes', async (t) => {
    const shots = () => ({ content: Array(8).fill(image) });
    const server = await mcpServer(t, 2026, { moor: shots });
    const calls = ['a', 'b', 'c'].map((id) => whole(anthropic, anthropic.call(id, 'moor', { place: 'Bergen' })));
    const { client, requests } = connect(anthropic, ...calls, whole(anthropic, anthropic.text('Done.', 'm2')));
    client.options.mcpServers = [{ url: server.url, trusted: true }];
    t.after(() => client.close());
    await client.send('Go');
    const resultsIn = ({ body }) =>
      body.messages.flatMap(({ content }) => content).filter(({ type }) => type === 'tool_result');
    const countOf = ({ content }) => (Array.isArray(content) ? content.length : 0);
    assert.deepEqual(
      requests.slice(1).map((request) => resultsIn(request).map(countOf)),
      [[8], [8, 8], [0, 8, 8]],
    );
    assert.match(resultsIn(requests[3])[0].content, /Image given to the user/);
  });

  it('stay a note where a provider would refuse them, or they are for the user alone', async (t) => {
    const tall = Buffer.from(PIXEL, 'base64');
    tall.writeUInt32BE(9000, 20);
    const content = [
      { ...image, data: tall.toString('base64') },
      // A GIF and the three kinds of WebP, each over 9,000 pixels tall.
      ...[
        'GIF89a\x01\0\0\x24',
        'X\0\0\0\0\0\0\0\0\0\0\0\0\x24\0',
        'L\0\0\0\0/\0\0\0\x09',
        ' \0\0\0\0\0\0\0\0\0\0\x01\0\0\x24',
      ].map((head, at) => ({ ...image, data: btoa(at ? `RIFF\0\0\0\0WEBPVP8${head}` : head) })),
      { ...image, mimeType: 'image/svg+xml', data: btoa('<svg/>') },
      { ...image, annotations: { audience: ['user'] } },
    ];
    const { messages } = await bodyOf(t, 2026, () => ({ content }), anthropic);
    assert.equal(messages.at(-1).content[0].content.match(/Image given to the user/g).length, 7);
  });
});
