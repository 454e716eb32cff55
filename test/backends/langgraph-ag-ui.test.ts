import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { seen, statusIs, useBrowser } from '../support/browser.js';
import { MAILS } from '../support/mails.js';
import { ask, decide, FIRST, goesOn, itHandlesApprovals, SECOND, settles, THIRD } from './approvals.js';
import { mailing, useBackend } from './chat.js';
import { startLangGraph } from './langgraph-server.js';
import { sample, startServer } from './servers.js';
import { itAsksInSubagents, itNestsSubagents, scriptFor } from './subagents.js';

const open = useBrowser();

const OUTCOME = ["graphId: 'agent'", "graphId: 'agent', emitInterruptOutcome: true"];
const INTERRUPT_ON = 'interruptOn: { send_mail: true }';

const delegating = (description) => ({ name: 'task', input: { description, subagent_type: 'general-purpose' } });
const script = {
  ...scriptFor(delegating),
  'Send it twice': mailing(FIRST, FIRST),
  'Delegate three': [delegating('Mail two teams'), delegating('Mail one team')],
  'Mail two teams': mailing(FIRST, SECOND),
  'Mail one team': mailing(THIRD),
};

/** The manual's graph and server, with these changes. */
function useLangGraph({ graph = [], server = [] }) {
  const start = async (env) => {
    const langGraph = await startLangGraph(sample('langgraph.md', 'Graph', ...graph), env);
    const files = { 'server.mjs': sample('langgraph-ag-ui.md', 'Server', ...server) };
    return [await startServer(files, { LANGGRAPH_URL: langGraph.origin }), langGraph];
  };
  return useBackend(open, { protocol: 'ag-ui', script, start });
}

async function editSubject(chat, mail, subject) {
  const card = chat.page.locator('tool-call-card').nth(MAILS.indexOf(mail));
  await chat.button(card, 'Edit').click();
  await card.getByLabel('Subject').fill(subject);
  await chat.button(card, 'Approve').click();
}

function itEditsAndResponds(openChat) {
  it('gives the model the user’s answer in place of a result', async (t) => {
    const chat = await openChat(t);
    await ask(chat, 'Send one');
    await decide(chat, FIRST, 'Answer instead');
    await chat.page.keyboard.type('I sent it myself');
    await chat.page.keyboard.press('Enter');
    await settles(chat, 'Answered');
    assert.deepEqual([chat.sent(), chat.heard().at(-1)], [[], 'tool: I sent it myself']);
    await goesOn(chat);
  });

  it('runs an edited call with the edit, after a reload too', async (t) => {
    const chat = await openChat(t);
    await ask(chat);
    await editSubject(chat, SECOND, 'Final report');
    await chat.statesAre('Needs approval', 'Queued', 'Needs approval');
    await chat.page.reload();
    // A stored yes grants nothing, so the card asks again, about the edited call.
    await chat.asking(SECOND).getByText('Final report').waitFor();
    await decide(chat, THIRD, 'Deny');
    await decide(chat, SECOND, 'Approve');
    await decide(chat, FIRST, 'Approve');
    await settles(chat, 'Done', 'Done', 'Denied');
    assert.deepEqual(chat.sent(), [FIRST, { ...SECOND, subject: 'Final report' }]);
    await goesOn(chat);
  });
}

for (const [name, server] of Object.entries({ langgraph: [], 'langgraph-outcome': [OUTCOME] })) {
  describe(`a deep agent through @ag-ui/langgraph${server.length ? ' with emitInterruptOutcome' : ''}`, () => {
    const openChat = useLangGraph({ server });
    itHandlesApprovals(openChat, { name });
    itEditsAndResponds(openChat);
    itAsksInSubagents(openChat);

    it('tells two identical calls apart', async (t) => {
      const chat = await openChat(t);
      await ask(chat, 'Send it twice');
      await decide(chat, FIRST, 'Deny');
      await decide(chat, FIRST, 'Approve');
      await settles(chat, 'Denied', 'Done');
      assert.deepEqual(chat.sent(), [FIRST]);
    });

    it('answers the interrupts of two subagents at once', async (t) => {
      const chat = await openChat(t);
      await ask(chat, 'Delegate three');
      await decide(chat, THIRD, 'Approve');
      await decide(chat, SECOND, 'Approve');
      await decide(chat, FIRST, 'Deny');
      await seen(chat.page, 'That is settled.');
      await statusIs(chat.page, 'idle');
      assert.deepEqual(chat.sent(), [SECOND, THIRD]);
      await goesOn(chat);
    });

    it('answers a new message that comes while subagents wait', async (t) => {
      const chat = await openChat(t);
      await ask(chat, 'Delegate three');
      await goesOn(chat);
      assert.deepEqual(chat.sent(), []);
    });
  });
}

describe('a deep agent’s subagents through @ag-ui/langgraph', () => {
  itNestsSubagents(useLangGraph({ graph: [[INTERRUPT_ON, 'interruptOn: {}']] }));
});

describe('LangChain’s middleware with an interrupt for each call', () => {
  const middleware = `middleware: [humanInTheLoopMiddleware({ interruptMode: 'per_call', ${INTERRUPT_ON} })]`;
  const graph = [
    ['{ tool }', '{ humanInTheLoopMiddleware, tool }'],
    [INTERRUPT_ON, middleware],
  ];
  const openChat = useLangGraph({ graph, server: [OUTCOME] });
  itHandlesApprovals(openChat, { name: 'langgraph-per-call' });
  itEditsAndResponds(openChat);
});

describe('a deep agent whose calls cannot be rejected', () => {
  const graph = [[INTERRUPT_ON, "interruptOn: { send_mail: { allowedDecisions: ['approve'] } }"]];
  const openChat = useLangGraph({ graph });
  it('asks again after a new message, and then goes on', async (t) => {
    const chat = await openChat(t);
    await ask(chat);
    for (const name of ['Deny', 'Edit', 'Answer instead']) assert.equal(await chat.button(chat.page, name).count(), 0);
    await chat.say('Wait', null);
    await chat.statesAre(...MAILS.map(() => 'Stopped'), ...MAILS.map(() => 'Needs approval'));
    for (const mail of MAILS) await decide(chat, mail, 'Approve');
    await seen(chat.page, 'That is settled.');
    await statusIs(chat.page, 'idle');
    assert.deepEqual(chat.sent(), MAILS);
    await goesOn(chat);
  });
});
