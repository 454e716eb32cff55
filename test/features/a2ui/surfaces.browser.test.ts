import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { html, register } from '../../../src/entries/extend.js';
import { booking, column, surface, text, trains } from '../../../stories/support/a2ui.js';
import { said, streamed } from '../../support/a2a.js';
import { openReply, reply } from '../../support/backend.js';
import { button, deep, deepAll, deepFocus, deepText, drawn, eventually, shows } from '../../support/dom.js';
import { agUi, aiSdk } from '../../support/frames.js';
import { answer, CHAT, click, doubleClick, mount, running, textsOf } from '../../support/page.js';

const activity = (operations, messageId = 'ui') => [
  { type: 'ACTIVITY_SNAPSHOT', messageId, activityType: 'a2ui-surface', content: { a2ui_operations: operations } },
];
const write = (path, value) => ({ updateDataModel: { surfaceId: 'main', path, value } });
const field = (id, more = {}) => ({ id, component: 'TextField', label: id, value: { path: `/${id}` }, ...more });
const go = (action = { event: { name: 'go', context: { name: { path: '/name' } } } }, more = {}) => [
  { id: 'go', component: 'Button', child: 'label', action, ...more },
  text('label', 'Go on'),
];
const form = (data = { name: '' }) => surface([column('root', ['name', 'go']), field('name'), ...go()], data);
const required = (id) => ({
  condition: { call: 'required', args: { value: { path: `/${id}` } } },
  message: `No ${id}`,
});
const withData = ([{ createSurface }, ...rest]) => [
  { createSurface: { ...createSurface, sendDataModel: true } },
  ...rest,
];
const done = () => answer(agUi.text('Done'));

async function shown(operations, ...replies) {
  const mounted = await mount(CHAT, answer(activity(operations)), ...replies);
  await mounted.session.send('Hi');
  return { ...mounted, ui: await eventually(() => deep(mounted.page, '.a2ui')) };
}

const control = (root, label) =>
  eventually(() => deepAll(root, 'label').find((one) => one.textContent.trim() === label)?.control);

async function type(root, label, typed) {
  const input = await control(root, label);
  input.focus();
  await sendKeys({ type: typed });
  return input;
}

const actionIn = ({ body }) => body.forwardedProps.a2uiAction?.userAction;
const answered = (session, requests, count) => eventually(() => requests.length === count && session.status === 'idle');

describe('an A2UI surface', () => {
  describe('while it streams', () => {
    it('keeps focus, caret and text through late data, repeated data and a new layout', async () => {
      const { page, write: send, finish } = await running();
      send([{ ...activity([])[0], content: { status: 'building' } }]);
      await shows(page, 'Building the interface');
      send(activity(form().slice(0, 2)));
      const input = await type(page, 'name', 'An');
      send(activity(surface([column('root', ['title', 'name']), text('title', 'One'), field('name')], { name: '' })));
      await shows(page, 'One');
      expect(deepFocus() === input).to.equal(true);
      await sendKeys({ press: 'ArrowLeft' });
      const moved = [
        column('root', ['card']),
        { id: 'card', component: 'Card', child: 'in' },
        column('in', ['title', 'name']),
      ];
      send(activity(surface([...moved, text('title', 'Two'), field('name')], { name: '' })));
      await shows(page, 'Two');
      await sendKeys({ type: 'n' });
      await finish();
      expect([deepFocus().value, deepFocus().selectionStart]).to.eql(['Ann', 2]);
    });

    it('holds a press until the response has ended', async () => {
      const { page, session, requests, write: send, finish } = await running(CHAT, done());
      send(activity(form()));
      await click(await button(page, 'Go on'));
      expect(requests).to.have.length(1);
      await finish();
      await answered(session, requests, 2);
      expect(session.store.getSnapshot().messages.map(({ status }) => status)).not.to.include('interrupted');
    });

    it('sends the presses that it held one after another', async () => {
      const { page, session, requests, write: send, finish } = await running(CHAT, done(), done());
      const other = surface([{ ...go({ event: { name: 'other' } })[0], id: 'root' }, text('label', 'Other')], {}, 'b');
      send(activity(form()), activity(other, 'second'));
      for (const label of ['Go on', 'Other']) await click(await button(page, label));
      await finish();
      await answered(session, requests, 3);
      expect(requests.map((request) => actionIn(request)?.name)).to.eql([undefined, 'go', 'other']);
    });

    it('keeps a value while its list grows, and never passes it to another item', async () => {
      const { page, write: send } = await running();
      const rows = [
        column('root', { componentId: 'row', path: '/rows' }),
        field('row', { label: { path: 'label' }, value: { path: 'note' } }),
      ];
      const show = async (...labels) => {
        send(activity(surface(rows, { rows: labels.map((label) => ({ label, note: '' })) })));
        await eventually(() => deepAll(page, '.a2ui input').length === labels.length);
        return deepAll(page, '.a2ui input').map(({ value }) => value);
      };
      await show('A');
      await type(page, 'A', 'Mine');
      expect(await show('A', 'B')).to.eql(['Mine', '']);
      expect(await show('C', 'A', 'B')).to.eql(['', '', '']);
    });

    it('says so if the response ends without it', async () => {
      const { ui } = await shown(form().slice(0, 1));
      await shows(ui, 'could not finish');
    });
  });

  describe('actions', () => {
    it('shows no error until a press, which then sends nothing and focuses the first wrong field', async () => {
      const { ui, requests } = await shown(booking);
      expect(textsOf(ui, '.a2ui-error')).to.eql([]);
      await click(await button(ui, 'Book for 2'));
      expect(textsOf(ui, '.a2ui-error')).to.eql(['Enter your name.', 'Enter an email address.']);
      expect([deepFocus().labels[0].textContent, deepFocus().ariaInvalid, requests.length]).to.eql(['Name', 'true', 1]);
      await expect(ui).to.be.accessible();
    });

    it('takes an email address with an apostrophe, or in Chinese', async () => {
      const checks = [{ condition: { call: 'email', args: { value: { path: '/root' } } }, message: 'Wrong' }];
      const { ui } = await shown(surface([field('root', { checks })]));
      const input = await type(ui, 'root', "o'neil@");
      await shows(ui, 'Wrong');
      await sendKeys({ type: '例子.中国' });
      await eventually(() => !input.ariaInvalid);
    });

    it('shows the errors of only those fields that its checks read', async () => {
      const fields = ['other', 'name'].map((id) => field(id, { checks: [required(id)] }));
      const checks = [{ ...required('name'), message: 'Not yet' }];
      const { ui } = await shown(
        surface([column('root', ['other', 'name', 'go']), ...fields, ...go(undefined, { checks })]),
      );
      await click(await button(ui, 'Go on'));
      expect([textsOf(ui, '.a2ui-error'), deepFocus().labels[0].textContent]).to.eql([['No name', 'Not yet'], 'name']);
    });

    for (const [content, outside] of [
      ['name', 'go'],
      ['go', 'name'],
    ]) {
      it(`leads to a wrong field when a modal holds the ${content === 'go' ? 'button' : 'field'}`, async () => {
        const modal = { id: 'modal', component: 'Modal', trigger: 'more', content };
        const name = field('name', { checks: [required('name')] });
        const { ui } = await shown(
          surface([column('root', ['modal', outside]), modal, text('more', 'More'), name, ...go()]),
        );
        if (content === 'go') await click(await button(ui, 'More'));
        await click(await button(ui, 'Go on'));
        expect([deep(ui, 'dialog').open, deepFocus().ariaInvalid]).to.eql([content === 'name', 'true']);
      });
    }

    it('sends all of the data if the surface asks for that, and shows what was entered in its own words', async () => {
      const options = [
        { label: '每年', value: 'annual' },
        { label: '每月', value: 'monthly' },
      ];
      const picker = { id: 'plan', component: 'ChoicePicker', label: '周期：', options, value: { path: '/plan' } };
      const components = [column('root', ['plan', 'name', 'go']), picker, field('name', { label: '姓名' }), ...go()];
      const { ui, session, requests } = await shown(
        withData(surface(components, { plan: ['annual'], seats: 2 })),
        done(),
      );
      await type(ui, '姓名', '安');
      await click(await control(ui, '每月'));
      await click(await button(ui, 'Go on'));
      await answered(session, requests, 2);
      const { forwardedProps, messages } = requests[1].body;
      expect(forwardedProps.a2uiClientDataModel).to.eql({
        version: 'v0.9',
        surfaces: { main: { plan: ['monthly'], seats: 2, name: '安' } },
      });
      expect(messages.at(-1).content).to.equal('Go on\n姓名: 安\n周期: 每月');
    });

    it('sends its data with a typed message too, without a password, if the agent asks for that', async () => {
      const components = [column('root', ['name', 'pin']), field('name'), field('pin', { variant: 'obscured' })];
      const asking = withData(surface(components, { seats: 2 }));
      const { ui, session, requests } = await shown(asking, answer(activity(form(), 'next')), done());
      await type(ui, 'name', 'Ann');
      await type(ui, 'pin', '1234');
      await session.send('Is that right?');
      await session.send('And now?');
      expect(requests.map(({ body }) => body.forwardedProps.a2uiClientDataModel?.surfaces)).to.eql([
        undefined,
        { main: { seats: 2, name: 'Ann' } },
        undefined,
      ]);
    });

    it('takes Enter in a field for its primary button, if it has only one', async () => {
      const other = { id: 'other', component: 'Button', child: 'label', variant: 'primary', action: { name: 'other' } };
      const fields = [field('name'), field('note', { variant: 'longText' }), ...go(undefined, { variant: 'primary' })];
      for (const [buttons, sent] of [
        [['go', 'other'], []],
        [['go'], [{ name: 'Ann' }]],
      ]) {
        const components = [column('root', ['name', 'note', ...buttons]), ...fields, other];
        const { ui, session, requests } = await shown(surface(components), done());
        await type(ui, 'note', 'One\n');
        const input = await type(ui, 'name', 'An');
        input.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', isComposing: true }));
        await sendKeys({ type: 'n' });
        await sendKeys({ press: 'Enter' });
        await drawn();
        await answered(session, requests, 1 + sent.length);
        expect(requests.slice(1).map((request) => actionIn(request).context)).to.eql(sent);
      }
    });

    it('runs in the direction of its words, whatever is typed', async () => {
      const cases = [
        ['rtl', 'Vienna', 'ltr'],
        ['ltr', 'فيينا', 'rtl'],
        ['rtl', '12', 'rtl'],
      ];
      for (const [around, label, expected] of cases) {
        const components = [
          column('root', ['name', 'echo']),
          field('name', { label }),
          text('echo', { path: '/name' }),
        ];
        const { page, ui } = await shown(surface(components));
        page.dir = around;
        const input = await type(ui, label, 'مرحبا بكم جميعا');
        await drawn();
        expect(getComputedStyle(input.parentElement).direction, label).to.equal(expected);
      }
    });

    it('sends what every kind of field holds, once, and shows it in the thread', async () => {
      const later = openReply(...agUi.start);
      const { page, ui, requests } = await shown(booking, later);
      await type(ui, 'Name', '安娜');
      await type(ui, 'Email', 'a@b');
      await shows(ui, 'Enter an email address.');
      await sendKeys({ type: '.cn' });
      (await control(ui, 'Guests')).focus();
      await sendKeys({ press: 'ArrowRight' });
      for (const label of ['Bar', 'Vegan', 'No nuts', 'Remind me the day before'])
        await click(await control(ui, label));
      await doubleClick(await button(ui, 'Book for 3'));
      await click(await button(ui, 'Book for 3'));
      await shows(page, 'Book for 3\nName: 安娜\nEmail: a@b.cn');
      expect((await eventually(() => requests[1])).body.forwardedProps).to.have.all.keys('a2uiAction');
      const { timestamp, ...action } = actionIn(await eventually(() => requests[1]));
      const values = {
        name: '安娜',
        email: 'a@b.cn',
        when: '2027-03-12T19:30',
        guests: 3,
        seat: ['bar'],
        diet: ['vegan', 'no nuts'],
        remind: true,
      };
      expect(action).to.eql({
        name: 'book',
        surfaceId: 'main',
        sourceComponentId: 'book',
        context: { booking: values },
      });
      expect(new Date(timestamp).toISOString()).to.equal(timestamp);
      later.write(...agUi.finish);
      later.close();
      await eventually(() => !deep(ui, '[aria-disabled=true]'));
      expect(requests).to.have.length(2);
    });

    it('sends the values of the template item that was pressed', async () => {
      const { ui, session, requests } = await shown(trains, done());
      await click(await button(ui, 'Choose'));
      await answered(session, requests, 2);
      expect(actionIn(requests[1]).context).to.eql({ train: 'RE 74' });
    });

    it('repeats the action for Regenerate, and not after a tool or with the next message', async () => {
      const call = agUi.call('c', 'look', {});
      const { ui, session, requests } = await shown(form(), answer(call), done(), done(), done());
      session.tools = [{ name: 'look', description: 'Looks', execute: () => 'Seen' }];
      await click(await button(ui, 'Go on'));
      await answered(session, requests, 3);
      await session.regenerate(session.store.getSnapshot().history.at(-1).id);
      await session.send('Thanks');
      expect(requests.map((request) => actionIn(request)?.name)).to.eql([undefined, 'go', undefined, 'go', undefined]);
    });

    it('sends a password, and neither shows nor stores it', async () => {
      const name = { path: '/name' };
      const context = { name, grouped: { call: 'formatNumber', args: { value: name } }, table: 'T 90210' };
      const components = [
        column('root', ['name', 'go']),
        field('name', { variant: 'obscured' }),
        ...go({ event: { name: 'go', context } }),
      ];
      const { ui, session, requests } = await shown(surface(components), done());
      await type(ui, 'name', '90210');
      await click(await button(ui, 'Go on'));
      await answered(session, requests, 2);
      expect(actionIn(requests[1]).context).to.eql({ name: '90210', grouped: '90,210', table: 'T 90210' });
      expect(requests[1].body.messages.at(-1).content).to.equal('Go on\nname: ••••••••\nTable: T 90210');
      expect(JSON.stringify(session.store.getTranscript())).not.to.include('"90210"');
    });

    it('takes updates, a reset and a deletion from later replies', async () => {
      const replies = [[write('/name', '')], [{ deleteSurface: { surfaceId: 'main' } }]].map((operations, index) =>
        answer(activity(operations, `later-${index}`)),
      );
      const { page, ui, session } = await shown(form(), ...replies);
      const input = await type(ui, 'name', 'Ann');
      await click(await button(ui, 'Go on'));
      await eventually(() => input.value === '' && session.status === 'idle');
      await shows(page, 'An earlier interface was updated.');
      await session.send('Close it');
      await eventually(() => !deep(page, '.a2ui'));
    });

    it('clears a field when a later snapshot replaces its data, and not when it replaces only components', async () => {
      const [create, , data] = form();
      const relabelled = surface([column('root', ['name', 'go']), field('name'), go()[0], text('label', 'Again')])[1];
      const snapshots = [data, write('/', { name: '', count: 1 })].map((last) =>
        answer(activity([create, relabelled, last])),
      );
      const { ui, session, requests } = await shown(form(), ...snapshots);
      const input = await type(ui, 'name', 'Ann');
      await click(await button(ui, 'Go on'));
      await answered(session, requests, 2);
      await button(ui, 'Again');
      expect(input.value).to.equal('Ann');
      await session.send('Add it');
      await eventually(() => input.value === '');
    });

    it('leaves an earlier surface as it was when its id is used again', async () => {
      const { page, session } = await shown(
        surface([text('root', 'First')]),
        answer(activity(surface([text('root', 'Second')]), 'again')),
      );
      await session.send('Again');
      await shows(page, 'Second');
      expect(textsOf(page, '.a2ui')).to.eql(['First', 'Second']);
    });
  });

  it('keeps what was typed, and the open tab, when its row is drawn anew', async () => {
    const tabs = {
      id: 'root',
      component: 'Tabs',
      tabs: [
        { title: 'A', child: 'label' },
        { title: 'B', child: 'name' },
      ],
    };
    const { page, ui, session } = await shown(surface([tabs, field('name', { value: 'Dr ' }), ...go()]));
    (await button(ui, 'A')).focus();
    await sendKeys({ press: 'ArrowRight' });
    (await control(ui, 'name')).focus();
    await sendKeys({ press: 'End' });
    await sendKeys({ type: 'Ann' });
    const other = page.appendChild(Object.assign(document.createElement('agent-stream'), { store: session.store }));
    expect((await control(other, 'name')).value).to.equal('Dr Ann');
  });

  it('opens a modal without a message, and gives focus back on Escape', async () => {
    const { ui, requests } = await shown(booking);
    const trigger = await button(ui, 'House rules');
    await click(trigger);
    expect(deep(ui, 'dialog:modal strong').textContent).to.equal('15 minutes');
    await sendKeys({ press: 'Escape' });
    expect([deep(ui, 'dialog').open, deepFocus() === trigger, requests.length]).to.eql([false, true, 1]);
  });

  it('gives a modal whose trigger holds another a button of its own', async () => {
    const modal = (id, trigger) => ({ id, component: 'Modal', trigger, content: 'label' });
    const { ui } = await shown(surface([modal('root', 'inner'), modal('inner', 'go'), ...go()]));
    await click(deep(ui, '.a2ui-button'));
    expect(deepAll(ui, 'dialog').map(({ open }) => open)).to.eql([true]);
  });

  it("draws the host's components, also when they are registered late", async () => {
    const stars = { id: 'root', component: 'Stars', value: { path: '/name' }, child: 'label', action: go()[0].action };
    const { ui, session, requests } = await shown(surface([stars, text('label', 'Inside')], { name: 2 }), done());
    await shows(ui, '“Stars” cannot be shown here.Inside');
    const render = ({ props, children, set, act }) =>
      html`<button @click=${() => (set('value', props.value + 1), act('Rate'))}>${props.value} stars</button>${children}`;
    const remove = register({ a2uiComponents: { Stars: { render } } });
    await click(await button(ui, '2 stars'));
    await answered(session, requests, 2);
    await shows(ui, '3 starsInside');
    remove();
    expect(actionIn(requests[1]).context).to.eql({ name: 3 });
  });

  describe('on other protocols', () => {
    it('comes as data parts of the AI SDK', async () => {
      const parts = form({ name: 'Ann' }).map((data) => ({ type: 'data-a2ui', data }));
      const { page, session, requests } = await mount(
        CHAT.replace('src', 'protocol="ai-sdk" src'),
        reply(...parts, ...aiSdk.finish),
        reply(...aiSdk.finish),
      );
      await session.send('Hi');
      await click(await button(page, 'Go on'));
      expect(deepText(page)).not.to.include('was updated');
      await answered(session, requests, 2);
      expect(requests[1].body.a2uiAction.userAction.context).to.eql({ name: 'Ann' });
    });

    it('comes and goes as data parts of A2A', async () => {
      const metadata = { mimeType: 'application/json+a2ui' };
      const replies = [said(...withData(form({ name: 'Ann' })).map((data) => ({ data, metadata }))), said('Done')].map(
        (message) => streamed({ message }),
      );
      const { page, session, requests } = await mount(CHAT.replace('src', 'protocol="a2a" src'), ...replies);
      await session.send('Hi');
      await click(await button(page, 'Go on'));
      await answered(session, requests, 2);
      const { params } = requests[1].body;
      expect(params).not.to.have.any.keys('a2uiAction', 'a2uiClientDataModel');
      expect(params.message.metadata.a2uiClientDataModel.surfaces).to.eql({ main: { name: 'Ann' } });
      expect(params.message.parts[1]).to.nested.include({
        'data.action.context.name': 'Ann',
        'metadata.mimeType': metadata.mimeType,
      });
    });
  });

  describe('from an agent that is not trusted', () => {
    it('shows HTML as text, and asks before any picture or player loads', async () => {
      const markup = '<img src=/x onerror=alert(1)> **b** [a](javascript:alert(1)) ![c](/c)';
      const media = ['Image', 'Video', 'AudioPlayer'].map((component) => ({ id: component, component, url: '/media' }));
      const components = [
        column('root', ['t', 'Image', 'Video', 'AudioPlayer', 'go']),
        text('t', markup),
        ...media,
        ...go(undefined, { child: 'Image' }),
      ];
      const { ui, session } = await shown(surface(components));
      session.allowHtml = true;
      await drawn();
      expect(deepText(ui)).to.include('<img src=/x onerror=alert(1)>');
      expect(deepAll(ui, '[src], a')).to.have.length(0);
      await click(await button(ui, 'Load video'));
      expect(deep(ui, 'video').getAttribute('src')).to.equal('/media');
    });

    it('opens only safe addresses, and only on a press', async () => {
      const opened = [];
      const { open } = window;
      window.open = (url) => opened.push(url);
      const openUrl = (url) => ({ call: 'openUrl', args: { url } });
      const links = ['JaVa\tScript:alert(1)', 'data:text/html,a', '/docs'].map((url) => ({ url }));
      const components = [
        column('root', { componentId: 'go', path: '/links' }),
        go({ functionCall: openUrl({ path: 'url' }) })[0],
        text('label', openUrl('/unasked')),
      ];
      const { ui } = await shown(surface(components, { links }));
      for (const link of deepAll(ui, 'button')) await click(link);
      window.open = open;
      expect(opened).to.eql(['/docs']);
    });

    it('reaches no prototype', async () => {
      const writes = ['/__proto__/polluted', '/constructor/prototype/polluted', '/list/length', '/list/4000000000'].map(
        (path) => write(path, 1),
      );
      const reads = {
        call: 'formatString',
        args: { value: '${/toString}${/polluted}${/list/length}${constructor()}${/list}' },
      };
      const { ui } = await shown([...surface([text('root', reads)], { list: [7] }), ...writes]);
      expect([deepText(ui).trim(), {}.polluted]).to.eql(['[7]', undefined]);
    });

    it('answers a pattern that would hang the browser', async () => {
      const { ui } = await shown(
        surface([field('root', { validationRegexp: '^(a+)+\\-$' })], { root: 'a'.repeat(60) }),
      );
      await type(ui, 'root', '!');
      await shows(ui, 'This value is not valid.');
    });

    const doubling = Array.from({ length: 40 }, (_, level) =>
      column(level ? `c${level}` : 'root', [`c${level + 1}`, `c${level + 1}`]),
    );
    const each = [column('root', { componentId: 'item', path: '/items' }), text('item', { path: '/text' })];
    const echo = { call: 'formatString', args: { value: { path: '/text' } } };
    for (const [what, operations, message] of [
      [
        'a cycle',
        surface([column('root', ['a', 'root']), text('a', 'Kept')]),
        'KeptPart of this interface contains itself',
      ],
      ['references that double', surface(doubling), 'too large'],
      [
        'a deep chain',
        surface(Array.from({ length: 5000 }, (_, level) => column(level ? `c${level}` : 'root', [`c${level + 1}`]))),
        'too large',
      ],
      [
        'a huge list',
        surface(each, { text: 'Kept', items: Array(200_000).fill(0) }),
        'KeptThis interface is too large',
      ],
      [
        'a long text in a template',
        surface(each, { text: '- *a*\n'.repeat(2000), items: Array(2000).fill(0) }),
        'too large',
      ],
      [
        'a text that formats itself',
        surface([text('root', echo)], { text: '${formatString(value: /text)}'.repeat(2) }),
        'too large',
      ],
    ]) {
      it(`stops at ${what}, and says so`, async () => {
        const { ui } = await shown(operations);
        expect(deepText(ui)).to.include(message);
        expect(ui.querySelectorAll('.a2ui-item').length).to.be.at.most(5000);
      });
    }

    it('has one limit for all the surfaces in the page', async () => {
      const { page, session } = await mount(
        CHAT,
        answer(...Array.from({ length: 30 }, (_, index) => activity(surface(doubling), `ui-${index}`))),
      );
      await session.send('Hi');
      await eventually(() => deepAll(page, '.a2ui').length === 30);
      expect(deepAll(page, '.a2ui-item').length).to.be.at.most(10_000);
    });
  });
});
