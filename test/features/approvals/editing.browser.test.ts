import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { reply } from '../../support/backend.js';
import { button, buttonsNamed, deep, deepAll, deepFocus, drawn, eventually, shows } from '../../support/dom.js';
import { agentRuntime, agUi, aiSdk, MAIL } from '../../support/frames.js';
import { alone, answer, assistant, CHAT, click, mount, record, running, textsOf } from '../../support/page.js';

const press = async (root, name) => ((await button(root, name)).click(), drawn());
const field = (root, name) => deepAll(root, 'label').find((label) => label.textContent.trim() === name).control;
const errors = (root) => textsOf(root, '.invalid').filter(Boolean);

async function fill(root, name, value) {
  Object.assign(field(root, name), { value }).dispatchEvent(new Event('input', { bubbles: true }));
  await drawn();
}

async function editing(inputText, schema = undefined, lang = 'en') {
  const approval = { id: 'ap', editable: true, schema: { $defs: schema?.$defs, properties: { editedArgs: schema } } };
  const input = JSON.parse(inputText);
  const call = { type: 'tool', id: 'c', name: 'run', status: 'waiting_confirmation', input, inputText, approval };
  const card = await alone('tool-call-card', { call, lang });
  await press(card, lang === 'en' ? 'Edit' : '编辑');
  return { card, asks: record(card, 'agent-approval', { cancel: true }) };
}

const EXACT = '{"to":"a@example.com","id":12345678901234567890,"ratio":1.0}';

describe('editing an approval', () => {
  it('gives every untouched field back exactly', async () => {
    const rest =
      '"text":"a\\r\\nb\\rc","id":12345678901234567890,"ratio":1.0,"zip":"007","none":null,"empty":"","__proto__":{"a":[1e3]}}';
    const schema = { properties: { zip: { type: 'number' }, cc: { default: 'x' }, urgent: { type: 'boolean' } } };
    const { card, asks } = await editing(`{"to":"a",${rest}`, schema);
    await press(card, 'Approve');
    expect(asks.pop().answer).to.eql({ approved: true });

    const loose = await editing(`{"to":"a",${rest}`, { properties: { ...schema.properties, zip: {} } });
    await fill(loose.card, 'To', 'b');
    await press(loose.card, 'Approve');
    await press(loose.card, 'Use raw JSON');
    await press(loose.card, 'Use the form');
    await press(loose.card, 'Approve');
    expect(loose.asks.map(({ answer }) => answer.inputText)).to.eql(Array(2).fill(`{"to":"b",${rest}`));
  });

  it('reads each kind of field, through references and nullable wrappers', async () => {
    const { card, asks } = await editing('{"n":1,"level":1,"body":"a\\r\\nb","cc":"x","until":"y","tags":[]}', {
      $defs: { Level: { enum: [1, 2] } },
      properties: {
        level: { $ref: '#/$defs/Level' },
        cc: { type: 'string' },
        until: { anyOf: [{ type: 'string' }, { type: 'null' }] },
        urgent: { type: 'boolean' },
      },
    });
    const entered = { Level: '2', Body: 'a\nb\nc', Cc: '', Until: '', Tags: '["x"]' };
    for (const [name, text] of Object.entries(entered)) await fill(card, name, text);
    await click(field(card, 'Urgent'));
    for (const [text, n] of Object.entries({ ' +3 ': 3, '007': 7, '-.5': -0.5, '１２': 12, '0': 0 })) {
      await fill(card, 'N', text);
      await press(card, 'Approve');
      expect(asks.pop().answer.input).to.eql({
        n,
        level: 2,
        body: 'a\r\nb\r\nc',
        until: null,
        tags: ['x'],
        urgent: true,
      });
    }
  });

  it('gives the very choice that was picked, though labels repeat or are blank', async () => {
    const who = { oneOf: [1, 2].map((id) => ({ const: id, title: 'Ann' })) };
    const { card, asks } = await editing('{"who":1,"level":1,"unit":"kg"}', {
      properties: { who, level: { enum: [1, '1'] }, unit: { enum: ['kg', ''] } },
    });
    for (const name of ['Who', 'Level', 'Unit']) {
      Object.assign(field(card, name), { selectedIndex: 2 }).dispatchEvent(new Event('change'));
      await drawn();
    }
    await press(card, 'Approve');
    expect(asks[0].answer.input).to.eql({ who: 2, level: '1', unit: '' });
  });

  it('shows a switch that is left out as its default, and can turn that off', async () => {
    const { card, asks } = await editing('{}', { properties: { notify: { type: 'boolean', default: true } } });
    expect(field(card, 'Notify').checked).to.equal(true);
    await press(card, 'Approve');
    await click(field(card, 'Notify'));
    await press(card, 'Approve');
    expect(asks.map(({ answer }) => answer.input)).to.eql([undefined, { notify: false }]);
  });

  it('shows errors beside their fields, focuses the first and sends nothing', async () => {
    const { card, asks } = await editing('{"to":"a@example.com","n":1,"m":1,"at":{"x":1},"s":"x"}', {
      properties: { to: { format: 'email' }, n: { maximum: 5 }, m: {}, at: { required: ['x'] }, s: {} },
      required: ['s'],
    });
    for (const [name, text] of Object.entries({ To: 'nobody', N: '9', M: '1,5', At: '{}', S: '' }))
      await fill(card, name, text);
    await press(card, 'Approve');
    expect(errors(card)).to.eql([
      'Enter an email address.',
      'Must be at most 5.',
      'Enter a number.',
      'x: This is required.',
      'This is required.',
    ]);
    expect([asks, deepFocus() === field(card, 'To')]).to.eql([[], true]);
    await press(card, 'Discard changes');
    await press(card, 'Approve');
    expect(asks[0].answer).to.eql({ approved: true });
  });

  it('words errors in Chinese, and names invisible characters', async () => {
    const { card } = await editing('{"n":1,"s":"a\\u202Eb"}', { properties: { n: { minimum: 1 } } }, 'zh');
    await fill(card, 'N', '0');
    expect(textsOf(card, 'small')).to.eql(['不能小于 1。', '含有不可见字符：U+202E']);
  });

  it('keeps raw JSON that cannot be read, and sends it once it can', async () => {
    const { card, asks } = await editing('{"a":1}');
    await press(card, 'Use raw JSON');
    await fill(card, 'Input', '{"b":');
    for (const name of ['Use the form', 'Approve']) await press(card, name);
    expect([errors(card), field(card, 'Input').value, asks]).to.eql([['Enter valid JSON.'], '{"b":', []]);
    await fill(card, 'Input', '{"b":2}');
    await press(card, 'Approve');
    expect(asks[0].answer).to.eql({ approved: true, input: { b: 2 } });
  });

  it('reaches an AG-UI server with its numbers exact, from a stream that was made anew', async () => {
    const markup = '<agent-session src="/agent"><agent-stream></agent-stream></agent-session>';
    const { session, finish, requests } = await running(markup, answer(agUi.result('c', 'Gone')));
    const responseSchema = { properties: { approved: { type: 'boolean' }, editedArgs: { type: 'object' } } };
    const interrupts = [{ id: 'i', reason: 'tool_call', toolCallId: 'c', responseSchema }];
    const { fetch } = session;
    let sent;
    session.fetch = (url, init) => ((sent = init.body), fetch(url, init));
    await finish([
      ...agUi.call('c', 'send_mail', {}).map((frame) => (frame.delta ? { ...frame, delta: EXACT } : frame)),
      { type: 'RUN_FINISHED', outcome: { type: 'interrupt', interrupts } },
    ]);
    expect(textsOf(session, 'dd')).to.include('12345678901234567890');
    await press(session, 'Edit');
    await fill(session, 'Id', '12345678901234567891');
    session.innerHTML = '<agent-stream></agent-stream>';
    await press(session, 'Approve');
    await eventually(() => requests.length === 2);
    expect(sent).to.include(`"editedArgs":${EXACT.replace('890,', '891,')}`);
  });

  it('reaches an agent-runtime server', async () => {
    const [call] = agentRuntime.call('c', 'send_mail', {});
    const first = reply({ ...call, arguments: EXACT }, ...agentRuntime.ask('c'));
    const { session, requests } = await mount(CHAT, first, reply(...agentRuntime.finish));
    await Object.assign(session, { protocol: 'agent-runtime' }).send('Go');
    await press(session, 'Edit');
    await fill(session, 'To', 'b@example.com');
    await press(session, 'Approve');
    await eventually(() => requests.length === 2);
    expect(requests[1].body.arguments).to.equal(EXACT.replace('a@', 'b@'));
  });

  it('reaches a page tool, by keyboard', async () => {
    const { session } = await mount(CHAT, answer(agUi.call('c', 'mail', MAIL)), answer(agUi.text('Sent', 'm2')));
    const ran = [];
    session.tools = [{ name: 'mail', needsApproval: true, execute: (input) => ran.push(input) }];
    await session.send('Go');
    (await button(session, 'Edit')).focus();
    for (const key of ['Enter', 'Control+A', 'x', 'Enter']) await sendKeys({ press: key });
    expect(ran).to.eql([]);
    while (deepFocus().textContent !== 'Approve') await sendKeys({ press: 'Tab' });
    await sendKeys({ press: 'Enter' });
    await shows(session, 'Sent');
    expect(ran).to.eql([{ ...MAIL, to: 'x' }]);
  });

  it('is not offered by the AI SDK, nor is Always allow without its attribute', async () => {
    const { session } = await mount(CHAT, reply(...aiSdk.start, ...aiSdk.call('c', 'mail', MAIL), ...aiSdk.ask('c')));
    await Object.assign(session, { protocol: 'ai-sdk' }).send('Go');
    await button(session, 'Approve');
    expect([buttonsNamed(session, 'Edit').length, deepAll(session, '.tick').length]).to.eql([0, 0]);
  });
});

describe('deciding', () => {
  it('denies with a reason, also while an edit is invalid', async () => {
    const { card, asks } = await editing('{"n":1}');
    await fill(card, 'N', 'x');
    await click(await button(card, 'Add a reason'));
    await sendKeys({ type: 'Not today ' });
    await sendKeys({ press: 'Enter' });
    expect(asks).to.eql([{ id: 'ap', answer: { approved: false, reason: 'Not today' } }]);
  });

  it('always allows a tool until that is revoked', async () => {
    const asks = (id) => reply(...agUi.start, ...agUi.call(id, 'ping', {}), ...agUi.ask(id));
    const markup = CHAT.replace('src', 'always-allow src');
    const { session } = await mount(markup, asks('a'), asks('b'), answer(agUi.text('Twice', 'm3')), asks('c'));
    await session.send('Go');
    await click(await eventually(() => deep(session, '.tick')));
    await press(session, 'Approve');
    await shows(session, 'Twice');
    await click(deep(session, '.head'));
    await press(session, 'Revoke');
    expect([session.allowedTools, buttonsNamed(session, 'Revoke')]).to.eql([[], []]);
    expect((await session.send('Again')).status).to.equal('waiting_confirmation');
  });

  it("checks a question's answer against its schema, and starts from its defaults", async () => {
    const schema = {
      properties: { days: { type: 'integer', minimum: 1 }, city: { default: 'Oslo' }, sure: { type: 'boolean' } },
      required: ['days', 'sure'],
    };
    const question = { type: 'question', id: 'q', status: 'waiting_confirmation', schema };
    const stream = await alone('agent-stream', { messages: [assistant([question])] });
    const asks = record(stream, 'agent-approval');
    await fill(stream, 'Days', '1.5');
    await press(stream, 'Submit');
    expect([errors(stream), asks]).to.eql([['Enter a whole number.'], []]);
    await fill(stream, 'Days', '2');
    await press(stream, 'Submit');
    expect(asks[0].answer).to.eql({ answer: { days: 2, city: 'Oslo', sure: false } });
  });
});
