import { expect } from '@open-wc/testing';
import { emulateMedia, setViewport } from '@web/test-runner-commands';
import { button, deep, deepAll, deepFocus, drawn, eventually, shows } from '../support/dom.js';
import { agUi, MAIL } from '../support/frames.js';
import { answer, assistant, CHAT, mount, openEverything, running, textsOf, transcript } from '../support/page.js';

/** What is added to the polite live region from now on, one entry for each change. */
function listen(session) {
  const said = [];
  const region = deep(session, '[aria-live]');
  const note = ({ type, target, addedNodes }) => (type === 'childList' ? [...addedNodes] : [target]);
  new MutationObserver((records) => said.push(...records.flatMap(note).map((node) => node.textContent))).observe(
    region,
    {
      subtree: true,
      childList: true,
      characterData: true,
    },
  );
  return said;
}

describe('a screen reader', () => {
  it('hears nothing of the tokens, then the whole reply once', async () => {
    const { session, write, finish } = await running();
    const said = listen(session);
    for (const word of ['One', ' **two**', ' three']) {
      write(agUi.text(word));
      await shows(session, word.replaceAll('*', ''));
    }
    const live = deepAll(session, '[aria-live], [role=log], [role=status], [role=alert]');
    expect([said, live.map((region) => region.textContent).join('')]).to.eql([[], '']);
    await finish();
    expect(said).to.eql(['One two three']);
  });

  it('hears the words of a link, and brackets that are no link as they stand', async () => {
    const { session, write, finish } = await running();
    const said = listen(session);
    write(agUi.text('See [the guide](https://example.com/a) and [1].'));
    await finish();
    expect(said).to.eql(['See the guide and [1].']);
  });

  it('hears an approval once, and after it only what is new', async () => {
    const { session, write, finish } = await running(CHAT, answer(agUi.result('c', 'ok'), agUi.text('Sent.', 'm2')));
    const said = listen(session);
    write(agUi.text('Here it is.'), agUi.call('c', 'send_mail', MAIL));
    await finish(agUi.ask('c'));
    await session.respond('c', { approved: true });
    await drawn();
    expect(said).to.eql(['Here it is.\nNeeds approval: Send mail', 'Sent.']);
  });

  it('hears only what is new after an approval that was restored', async () => {
    const { session } = await mount(CHAT, answer(agUi.result('c', 'ok'), agUi.text('Sent.', 'm2')));
    const said = listen(session);
    const call = { type: 'tool', id: 'c', name: 'pay', status: 'waiting_confirmation', approval: { id: 'c' } };
    session.restore(transcript(assistant([{ type: 'text', text: 'Here it is.' }, call])));
    await session.respond('c', { approved: true });
    await drawn();
    expect(said).to.eql(['Sent.']);
  });

  it('hears an error once, as an alert that later drawing leaves alone', async () => {
    const { session, write, finish } = await running();
    const said = listen(session);
    write(agUi.text('Partial'));
    await finish(agUi.error('Too busy'));
    const alert = deep(session, '[role=alert]');
    await openEverything(session);
    expect([said, textsOf(session, '[role=alert]'), alert.isConnected]).to.eql([[], ['Too busy'], true]);
  });

  it('hears nothing of restored history, even if it ends in a failure', async () => {
    const { session } = await mount(CHAT);
    const said = listen(session);
    const failed = { id: 'b', status: 'failed', error: { code: 'busy', message: 'Too busy' } };
    session.restore(transcript(assistant([{ type: 'text', text: 'Earlier' }]), assistant([], failed)));
    await shows(session, 'Too busy');
    expect([said, textsOf(session, '[role=alert]')]).to.eql([[], []]);
  });

  it('keeps its place: text, a task, an artifact and an approval take no focus', async () => {
    const { page, session, write, finish } = await running(`<input aria-label="Outside">${CHAT}`);
    page.firstChild.focus();
    write(agUi.text('Hi'), agUi.carry('task', { id: 't' }), agUi.carry('artifact', { id: 'a', content: 'A' }));
    write(agUi.call('c', 'send_mail', MAIL));
    await finish(agUi.ask('c'));
    await button(session, 'Approve');
    expect(deepFocus() === page.firstChild).to.equal(true);
  });
});

describe('axe', () => {
  const steps = ['done', 'running', 'failed', 'pending'].map((status) => ({ title: status, status }));
  const text =
    '# Title\n\n[A link](/a) and `code` ![Chart](/chart)\n\n- [x] Item\n\n|a|b|\n|-|-|\n|1|2|\n\n```js\nlet a\n```';
  const work = [
    [{ type: 'REASONING_MESSAGE_CONTENT', messageId: 'r', delta: 'Hmm' }],
    agUi.call('s', 'search', { query: 'mail' }),
    agUi.result('s', 'Found'),
    agUi.carry('task', { id: 't', title: 'Plan', steps }),
    agUi.carry('artifact', { id: 'a', title: 'Report', content: 'First' }),
    agUi.carry('artifact', { id: 'a', content: text }),
    agUi.text(text, 'm2'),
  ];
  const schema = { type: 'object', properties: { city: { type: 'string' }, size: { enum: ['S', 'L'] } } };
  const interrupts = [{ id: 'q', reason: 'input_required', message: 'Where?', responseSchema: schema }];
  const ENDINGS = {
    'an approval': [...agUi.call('c', 'send_mail', MAIL), ...agUi.ask('c')],
    'a question': [{ type: 'RUN_FINISHED', outcome: { type: 'interrupt', interrupts } }],
    'an error': agUi.error('Too busy'),
  };

  async function violations(root) {
    // Only Chromium's driver can ask for reduced motion.
    const isFading = ({ effect }) => effect.getComputedTiming().endTime < Infinity;
    await eventually(() => !deepAll(root, '*').some((element) => element.getAnimations().some(isFading)));
    const { violations, passes } = await window.axe.run(root, { resultTypes: ['violations'] });
    expect(passes.map(({ id }) => id)).to.include.members(['color-contrast', 'button-name']);
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
  }

  before(async () => {
    await import('axe-core/axe.min.js');
    // Contrast cannot be measured in the middle of a fade.
    await emulateMedia({ reducedMotion: 'reduce' });
  });
  after(() =>
    Promise.all([emulateMedia({ reducedMotion: 'no-preference' }), setViewport({ width: 800, height: 600 })]),
  );

  for (const [theme, width] of [
    ['light', 1200],
    ['dark', 360],
  ]) {
    const chat = `<agent-chat src="/agent" theme="${theme}" suggestions="Plan|Write" style="height: 1800px"></agent-chat>`;
    describe(`in ${theme}, ${width} px wide`, () => {
      before(() => setViewport({ width, height: 1900 }));

      it('passes an empty chat', async () => {
        const { session } = await mount(chat);
        await button(session, 'Plan');
        expect(await violations(session)).to.eql([]);
      });

      it('passes a reply that is streaming', async () => {
        const { session, write } = await running(chat);
        write(...work);
        await shows(session, 'let a');
        expect(await violations(session)).to.eql([]);
      });

      for (const [name, frames] of Object.entries(ENDINGS)) {
        it(`passes ${name}, with everything open`, async () => {
          const { session, write, finish } = await running(chat);
          write(...work);
          await finish(frames);
          await openEverything(session);
          expect(await violations(session)).to.eql([]);
        });
      }
    });
  }
});
