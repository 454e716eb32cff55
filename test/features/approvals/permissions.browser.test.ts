import { expect } from '@open-wc/testing';
import { reply } from '../../support/backend.js';
import { button, deep, deepAll, eventually, shows } from '../../support/dom.js';
import { agUi } from '../../support/frames.js';
import { answer, CHAT, click, mount, record, running, textsOf } from '../../support/page.js';

const ALLOWING = CHAT.replace('src', 'always-allow src');
const asks = (id, command) => reply(...agUi.start, ...agUi.call(id, 'bash', { command }), ...agUi.ask(id));
const waitingIn = ({ store }) => store.getSnapshot().waiting.map(({ id }) => id);

async function asking(call, approval) {
  const { session, page } = await running(ALLOWING);
  session.store.apply({ type: 'tool-input', toolCallId: 'c', name: 'act', input: {}, ...call });
  session.store.apply({ type: 'approval-request', toolCallId: 'c', approval: { id: 'c', ...approval } });
  await eventually(() => deep(session, '[part=buttons]'));
  return { session, answers: record(page, 'agent-approval') };
}

describe('Always allow', () => {
  it('covers one command and not the next, says so, and can be revoked', async () => {
    const { session, page } = await mount(
      ALLOWING,
      asks('a', 'npm test'),
      asks('b', 'npm test'),
      asks('c', 'git push'),
    );
    const changes = record(page, 'agent-permissions-change');
    await session.send('Go');
    await shows(session, 'Always allow this exact command');
    await click(deep(session, '.tick'));
    await click(await button(session, 'Approve'));
    await eventually(() => waitingIn(session).includes('c'));
    expect(session.allowedTools).to.eql([]);
    const [card] = deepAll(session, 'tool-call-card');
    if (deep(card, '.head').ariaExpanded === 'false') await click(deep(card, '.head'));
    await shows(card, 'Always allowed with this exact input.');
    await click(await button(card, 'Revoke'));
    expect(changes).to.eql([{ permissions: [{ tool: 'bash', input: { command: 'npm test' } }] }, { permissions: [] }]);
  });

  const calls = {
    'a list of arguments': [{ input: { argv: ['ls'] } }, 'input'],
    'text for a shell': [{ name: 'local_shell', input: 'ls' }, 'input'],
    'code to run': [{ name: 'run_code', input: { code: '1' } }, 'input'],
    'a call of the kind execute': [{ kind: 'execute', input: { line: 'ls' } }, 'input'],
    'a name in camel case': [{ name: 'runScript', input: { text: '1' } }, 'input'],
    'any other call': [{ name: 'publish', input: { description: 'News' } }, true],
  };
  for (const [name, [call, always]] of Object.entries(calls))
    it(`answers with always: ${always} for ${name}`, async () => {
      const { session, answers } = await asking(call);
      await click(deep(session, '.tick'));
      await click(await button(session, 'Approve'));
      expect(answers[0].answer).to.eql({ approved: true, always });
    });

  it('is not offered for a command with no input', async () => {
    const { session } = await asking({ kind: 'execute', input: {} });
    expect(deep(session, '.tick')).to.equal(undefined);
  });

  it("follows the host's rules without the attribute", async () => {
    const { session } = await mount(
      CHAT,
      asks('a', 'npm test'),
      answer(agUi.result('a', 'ok'), agUi.text('Passed', 'm2')),
    );
    session.permissions = [{ tool: 'bash', input: { command: 'npm test' } }];
    await session.send('Go');
    await shows(session, 'Passed');
  });
});

describe("a server's own choices", () => {
  const options = [
    { id: 'once', label: 'Allow once', approved: true },
    { id: 'always', label: '<b>Always</b>', approved: true, always: true },
    { id: 'no', label: 'Reject', approved: false },
  ];

  for (const { id, label, approved } of options)
    it(`stand in place of ours, and ${id} answers with its id`, async () => {
      const { session, answers } = await asking({}, { options });
      expect(textsOf(session, '[part=buttons] button')).to.eql(['Reject', '<b>Always</b>', 'Allow once']);
      expect(deepAll(session, '.tick')).to.eql([]);
      await click(await button(session, label));
      expect(answers).to.eql([{ id: 'c', answer: { approved, option: id } }]);
      expect(session.store.getPart('tool', 'c').approval.option).to.equal(id);
    });

  it('are not offered for a tool of the page', async () => {
    const { session } = await asking({}, { options, local: true });
    expect(textsOf(session, '[part=buttons] button')).to.eql(['Deny', 'Approve']);
  });
});
