import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { register } from '../../../src/core/registry/registry.js';
import '../../../src/entries/extras/math.js';
import { acpAgent } from '../../support/acp.js';
import { openReply } from '../../support/backend.js';
import { button, buttonsNamed, deep, deepAll, deepFocus, drawn, eventually, shows } from '../../support/dom.js';
import { agUi, ALL_PROTOCOLS, MAIL } from '../../support/frames.js';
import { gated } from '../../support/gated.js';
import { answer, assistant, CHAT, click, mount, running, textsOf, transcript } from '../../support/page.js';

const PEOPLE = [
  { id: 'user-17', label: 'Ada Lovelace', description: 'Billing' },
  { id: 'user-23', label: 'Adam' },
  { id: 'user-31', label: '张三' },
];
const QUEUE = CHAT.replace('src', 'while-running="queue" src');

const fieldIn = (page) => deep(page, '[part=field]');
const optionsIn = (page) => textsOf(page, '[role=option] > :first-child');
const queuedIn = (page) => textsOf(page, '.queued > bdi');
const sentIn = (requests) => requests.map(({ body }) => body.messages.findLast(({ role }) => role === 'user').content);
const isHeld = (page) => eventually(() => deep(page, '.queue p')?.textContent === 'On hold: 1');
const loaded = (page) => eventually(() => deep(page, 'form [aria-live]'));

async function type(text, ...keys) {
  if (text) await sendKeys({ type: text });
  for (const press of keys) await sendKeys({ press });
  await drawn();
}

async function ready(settings, ...replies) {
  const mounted = await mount(CHAT, ...replies);
  Object.assign(mounted.session, settings);
  await loaded(mounted.page);
  mounted.session.focus();
  return mounted;
}

/** Holds the feature back until the test lets it load. */
function holdPlugin(cleanups) {
  const plugin = gated(() => import('../../../src/features/composer/plugin.js'));
  cleanups.push(register({ services: { composerInput: plugin.loader } }));
  return plugin;
}

function paste(page, text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  // Firefox's ClipboardEvent drops the data that it is constructed with.
  const event = Object.assign(new Event('paste', { bubbles: true, composed: true, cancelable: true }), {
    clipboardData,
  });
  if (fieldIn(page).dispatchEvent(event)) document.execCommand('insertText', false, text);
}

const cleanups = [];
afterEach(() => cleanups.splice(0).forEach((cleanup) => cleanup()));

describe('the draft of a session', () => {
  it('is read, set and inserted into at the caret', async () => {
    const { page, session } = await mount(CHAT);
    session.draft = 'Hello\r\nworld';
    session.insertText('!');
    await drawn();
    expect([fieldIn(page).value, fieldIn(page).selectionStart]).to.eql(['Hello\nworld!', 12]);
    fieldIn(page).setSelectionRange(0, 5);
    session.insertText('Good');
    session.insertText('bye');
    session.focus();
    await type(',');
    expect(session.draft).to.equal('Goodbye,\nworld!');
  });

  it('has a whole row once there are controls, and shares it otherwise', async () => {
    const { page, session } = await mount(`<div style="width: 360px">${CHAT}</div>`);
    const boxOf = (selector) => deep(page, selector).getBoundingClientRect();
    expect(boxOf('[part=button]').top).to.be.below(boxOf('[part=field]').bottom);
    session.innerHTML = '<button slot="tools">Search the web</button><button slot="tools">Think harder</button>';
    await drawn();
    expect(boxOf('[part=field]').width).to.be.above(boxOf('form').width - 20);
    expect(session.firstChild.getBoundingClientRect().top).to.be.at.least(boxOf('[part=field]').bottom);
  });

  it('keeps its controls beside the clip, and Send in the corner, when they do not fit one row', async () => {
    const { page, session } = await mount(`<div style="width: 360px">${CHAT}</div>`);
    const boxOf = (selector) => deep(page, selector).getBoundingClientRect();
    const width = (boxOf('form').width - boxOf('.picker').width - 46) / 2;
    session.innerHTML = `<button slot="tools" style="width: ${width}px">Web</button>`.repeat(2);
    await drawn();
    const [form, clip, controls, send] = ['form', '.picker', '.controls', '[part=button]'].map(boxOf);
    expect([controls.bottom, controls.height]).to.eql([clip.bottom, session.firstChild.offsetHeight]);
    expect(send.top).to.be.above(controls.bottom);
    expect(send.right).to.be.closeTo(form.right, 10);
  });
});

describe('commands and mentions', () => {
  it('are options that the keys choose, while focus stays in the field', async () => {
    const ran = [];
    const commands = [{ name: 'sum', prompt: 'Sum it up.' }, { name: '/clear', run: (text) => ran.push(text) }, 'plan'];
    const { page, session, requests } = await ready({ commands });
    await type('/');
    expect(optionsIn(page)).to.eql(['/sum', '/clear', '/plan']);
    await expect(page).to.be.accessible();
    await type('', 'ArrowUp');
    expect(deep(page, `#${fieldIn(page).getAttribute('aria-activedescendant')}`).textContent).to.contain('/plan');
    await type('', 'Enter');
    expect([session.draft, optionsIn(page)]).to.eql(['/plan ', []]);
    session.draft = '';
    await type('/SU', 'Enter');
    expect(session.draft).to.equal('Sum it up.');
    session.draft = '';
    await type('/cl', 'Enter');
    await type('/cl', 'Tab');
    await type('all', 'Enter');
    expect([ran, session.draft, requests]).to.eql([['', 'all'], '', []]);
    expect(deepFocus() === fieldIn(page)).to.equal(true);
  });

  it('stay closed after Escape, and Enter then sends', async () => {
    const { page, requests } = await ready({ mentions: PEOPLE }, answer());
    await type('@a', 'Escape');
    await type('d');
    expect(optionsIn(page)).to.eql([]);
    await type('', 'Enter');
    await eventually(() => requests.length);
    expect(sentIn(requests)).to.eql(['@ad']);
  });

  it('narrow a name past its space, and close where no name goes on', async () => {
    const { page, session } = await ready({ mentions: [...PEOPLE, { id: 'user-40', label: 'Ada Byron' }] });
    await type('@ada b');
    expect(optionsIn(page)).to.eql(['Ada Byron']);
    await type('', 'Enter');
    expect([session.draft, optionsIn(page)]).to.eql(['@Ada Byron ', []]);
    await type('@adam ');
    expect(optionsIn(page)).to.eql([]);
  });

  it('can be taken back with Undo', async () => {
    const { session } = await ready({ mentions: PEOPLE });
    await type('Ask @lov', 'Enter');
    // WebKitGTK leaves the key for it to the application.
    document.execCommand('undo');
    expect(session.draft).to.equal('Ask @lov');
  });

  it('leave the files with the draft when a command runs in the page', async () => {
    const ran = [];
    const { page, requests } = await ready({ commands: [{ name: 'note', run: (text) => ran.push(text) }] });
    deep(page, 'agent-composer').attach([new File(['text'], 'notes.txt', { type: 'text/plain' })]);
    await type('/note milk', 'Enter');
    await eventually(() => ran.length);
    await drawn();
    expect([ran, requests, textsOf(page, '[part=attachment]')]).to.eql([['milk'], [], ['notes.txt']]);
  });

  it('leave the keys of an input method alone', async () => {
    const { page, session, requests } = await ready({ mentions: PEOPLE });
    await type('@');
    for (const fields of [{ isComposing: true }, { keyCode: 229 }])
      for (const key of ['ArrowDown', 'Enter', 'Escape'])
        fieldIn(page).dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, composed: true, ...fields }));
    await drawn();
    expect([session.draft, deep(page, '[role=option]').ariaSelected, requests]).to.eql(['@', 'true', []]);
  });

  it('drop a stale answer, and abort its signal', async () => {
    const calls = [];
    const mentions = (query, { signal }) => new Promise((resolve) => calls.push({ query, signal, resolve }));
    const { page } = await ready({ mentions });
    await type('@a');
    expect(calls.map(({ query, signal }) => [query, signal.aborted])).to.eql([
      ['', true],
      ['a', false],
    ]);
    calls[1].resolve([PEOPLE[1]]);
    calls[0].resolve(PEOPLE);
    await drawn();
    expect(optionsIn(page)).to.eql(['Adam']);
    await type('x');
    expect(optionsIn(page)).to.eql([]);
    await type('', 'Escape');
    calls[2].resolve(PEOPLE);
    await drawn();
    expect([calls[2].signal.aborted, optionsIn(page)]).to.eql([true, []]);
  });

  it("include an ACP agent's commands, also those that come while the list is open", async () => {
    const { page, session } = await ready({
      state: { acp: { commands: [{ name: 'review', description: '<b>Look</b>' }] } },
    });
    await type('/r');
    expect(textsOf(page, '[role=option] > *')).to.eql(['/review', '<b>Look</b>']);
    session.state = { acp: { commands: [{ name: 'review' }, { name: 'reset' }] } };
    await eventually(() => optionsIn(page).join() === '/review,/reset');
  });

  it('give every protocol the id, and the bubble the label', async () => {
    const { page, session, requests } = await ready(
      { mentions: PEOPLE },
      ...ALL_PROTOCOLS.map(() => new Error('Down')),
    );
    for (const [index, { name }] of ALL_PROTOCOLS.entries()) {
      session.protocol = name;
      session.restore({ ...transcript(), id: name });
      await type('问@张', 'Enter', 'Enter');
      await eventually(() => requests[index] && session.status === 'error');
      expect(JSON.stringify(requests[index].body), name).to.contain('user-31');
    }
    expect([...textsOf(page, '[part=bubble]'), session.threads.items[0].preview]).to.eql(['问@张三', '问@张三']);
  });

  it('give the id to LangGraph, A2A and ACP agents, and to an agent function', async () => {
    const acp = acpAgent();
    const heard = [];
    const fetch = async (url, { body }) => {
      heard.push(body);
      return url.endsWith('/assistants/search')
        ? Response.json([{ graph_id: 'only' }])
        : new Response(null, { status: 404 });
    };
    const agent = async function* (request) {
      yield { type: 'text-delta', text: `${heard.push(request)}` };
    };
    const { WebSocket } = globalThis;
    cleanups.push(() => (globalThis.WebSocket = WebSocket));
    globalThis.WebSocket = acp.options.WebSocket;
    for (const settings of [{ protocol: 'langgraph', fetch }, { protocol: 'a2a', fetch }, { agent }, acp.options]) {
      heard.length = 0;
      await ready({ ...settings, mentions: PEOPLE });
      await type('@ad', 'Enter', 'Enter');
      await eventually(() => JSON.stringify([heard, acp.heard]).includes('id=user-17'), settings.protocol);
    }
  });

  it('keep an id through an edit, for as long as the label is there', async () => {
    const { page, session, requests } = await ready({ mentions: PEOPLE }, answer(), answer(), answer());
    await type('@adam', 'Enter');
    await type('and @ada');
    await click(deep(page, '[role=option]'));
    await type('', 'Enter');
    await eventually(() => requests.length && session.status === 'idle');
    (await button(page, 'Edit message')).click();
    const editor = await eventually(() => deep(page, '.editor textarea'));
    expect(editor.value).to.equal('@Adam and @Ada Lovelace');
    editor.setSelectionRange(0, 9);
    await type('Ask', 'Enter');
    await eventually(() => requests[1] && session.status === 'idle');
    await session.regenerate(session.getTranscript().messages[0].id);
    const edited = 'Ask @Ada Lovelace\n\n[@Ada Lovelace]: id=user-17';
    expect(sentIn(requests).slice(1)).to.eql([edited, edited]);
  });

  it('run a command that was typed before their code had loaded', async () => {
    const plugin = holdPlugin(cleanups);
    const { session, requests } = await mount(CHAT);
    const ran = [];
    session.commands = async () => [{ name: 'clear', run: (text) => ran.push(text) }];
    session.focus();
    await type('/clear', 'Enter');
    plugin.release();
    await eventually(() => ran.length);
    expect(requests).to.eql([]);
  });
});

describe('the queue', () => {
  async function queued(texts, ...replies) {
    const run = await running(QUEUE, ...replies);
    run.session.focus();
    for (const text of texts) await type(text, 'Enter');
    await eventually(() => queuedIn(run.page).length === texts.length);
    return run;
  }

  it('sends its messages one run at a time, with their files', async () => {
    const second = openReply(...agUi.start);
    const { page, session, requests, finish } = await queued(['One'], second, answer());
    deep(page, 'agent-composer').attach([new File(['text'], 'notes.txt', { type: 'text/plain' })]);
    await type('Two');
    expect(buttonsNamed(page, 'Stop').length).to.equal(1);
    await click(await button(page, 'Send'));
    await eventually(() => queuedIn(page).length === 2);
    await expect(page).to.be.accessible();
    await finish();
    await eventually(() => requests[1] && queuedIn(page).join() === 'Two');
    second.write(...agUi.finish);
    second.close();
    await eventually(() => requests[2] && session.status === 'idle');
    const said = session.getTranscript().messages.filter(({ role }) => role === 'user');
    expect(said.map(({ parts }) => parts.map(({ name, text }) => name ?? text).join())).to.eql([
      'Go',
      'One',
      'notes.txt,Two',
    ]);
  });

  it('lets a message be removed, sent now, or edited while the queue waits for it', async () => {
    const second = openReply(...agUi.start);
    const { page, session, requests } = await queued(['One', 'Two', 'Three'], second, answer());
    await click(buttonsNamed(page, 'Remove from queue')[1]);
    await click(buttonsNamed(page, 'Send now')[1]);
    await eventually(() => requests[1]);
    await click(await button(page, 'Edit'));
    await type('', 'End');
    await type(' more');
    second.write(...agUi.finish);
    second.close();
    await isHeld(page);
    await type('', 'Enter');
    await eventually(() => requests[2] && session.status === 'idle');
    expect(sentIn(requests)).to.eql(['Go', 'Three', 'One more']);
  });

  const ENDS = {
    'a failure': [({ finish }) => finish(agUi.error('Overloaded')), ({ session }) => session.retry()],
    'a stop': [({ session }) => session.stop(), ({ session }) => session.retry()],
    'a request for approval': [
      ({ finish }) => finish([...agUi.call('c', 'send_mail', MAIL), ...agUi.ask('c')]),
      ({ session }) => session.respond('c', { approved: true }),
    ],
  };
  for (const [name, [end, goOn]] of Object.entries(ENDS)) {
    it(`holds after ${name}, until a run completes`, async () => {
      const run = await queued(['One'], answer(), answer());
      await end(run);
      await isHeld(run.page);
      expect(run.requests.length).to.equal(1);
      await goOn(run);
      await eventually(() => run.requests[2]);
      expect(sentIn(run.requests)).to.eql(['Go', 'Go', 'One']);
    });
  }

  it('stays with its conversation, and leaves `send` as it is', async () => {
    const { page, session, requests } = await queued(['One'], openReply(...agUi.start), answer());
    const { threadId } = session;
    void session.send('At once');
    await eventually(() => requests[1]);
    await session.threads.open();
    await session.send('Elsewhere');
    await drawn();
    expect(queuedIn(page)).to.eql([]);
    await session.threads.open(threadId);
    await isHeld(page);
    expect(sentIn(requests)).to.eql(['Go', 'At once', 'Elsewhere']);
  });

  it('never interrupts before its code has loaded, and loses nothing if that fails', async () => {
    const plugin = holdPlugin(cleanups);
    const { page, session, requests } = await running(QUEUE);
    session.focus();
    await type('One', 'Enter');
    plugin.fail();
    await shows(page, 'could not be loaded');
    expect(session.draft).to.equal('One');
    await type('', 'Enter');
    await type('Two', 'Enter');
    await type('Thr');
    plugin.release();
    await eventually(() => queuedIn(page).join() === 'One,Two');
    expect([session.draft, requests.length, session.store.getSnapshot().running]).to.eql(['Thr', 1, true]);
  });
});

describe('a quote', () => {
  const artifact = {
    type: 'artifact',
    id: 'r',
    version: 1,
    title: 'Report',
    mediaType: 'text/markdown',
    content: 'Ship on Monday.',
  };
  const question = assistant([{ type: 'text', text: 'When?' }], { id: 'u', role: 'user' });
  const select = (first, last = first) => getSelection().setBaseAndExtent(first, 0, last, last.childNodes.length);

  async function answered() {
    const mounted = await mount(`<div style="width: 500px">${CHAT}</div>`, answer());
    mounted.session.restore(transcript(question, assistant([{ type: 'text', text: 'First.\n\nSecond.' }, artifact])));
    await shows(mounted.page, 'Second.');
    return mounted;
  }

  it('of an answer goes with the next message, by keyboard too', async () => {
    const { page, requests } = await answered();
    select(...deepAll(page, '[part=text] p'));
    await button(page, 'Quote');
    await type('', 'Tab', 'Enter');
    await type('Why?', 'Enter');
    await eventually(() => requests.length);
    // In WebKit, a selection's text has no empty line between paragraphs.
    const gap = navigator.vendor.includes('Apple') ? '' : '>\n';
    expect(sentIn(requests)).to.eql([`> First.\n${gap}> Second.\n\nWhy?`]);
    expect(deepAll(page, '.quotes').length).to.equal(0);
  });

  it('has the source of a formula, and outlasts a command that runs in the page', async () => {
    const { page, session } = await mount(CHAT);
    const ran = [];
    session.commands = [{ name: 'note', run: (text) => ran.push(text) }];
    session.restore(transcript(question, assistant([{ type: 'text', text: 'Take $\\frac{a}{b}$ of it.' }])));
    await eventually(() => deep(page, 'math'));
    select(deep(page, '[part=text] p'));
    await click(await button(page, 'Quote'));
    await type('/note milk', 'Enter');
    expect([ran, textsOf(page, '.quotes li')]).to.eql([['milk'], ['Take $\\frac{a}{b}$ of it.']]);
  });

  it('can be taken from an artifact that covers the composer, and removed', async () => {
    const { page } = await answered();
    await click(deep(page, '.artifact'));
    select(await eventually(() => deep(page, '#body p')));
    await click(await button(page, 'Quote'));
    await eventually(() => deepFocus() === fieldIn(page));
    expect(textsOf(page, '.quotes li')).to.eql(['Ship on Monday.']);
    await click(await button(page, 'Remove this excerpt'));
    expect(textsOf(page, '.quotes li')).to.eql([]);
  });

  it("is not offered for the user's own words", async () => {
    const { page } = await answered();
    select(deep(page, '[part=text] p'));
    await button(page, 'Quote');
    select(deep(page, '[part=bubble]'));
    await eventually(() => !buttonsNamed(page, 'Quote').length);
  });
});

describe('a long paste', () => {
  const LOG = `${'行 of a log '.repeat(100)}\r\n`.repeat(5);

  it('becomes a file, also before its code has loaded, and can become text again', async () => {
    const plugin = holdPlugin(cleanups);
    const { page, session } = await mount(CHAT);
    session.focus();
    await type('See ');
    paste(page, LOG);
    plugin.release();
    await shows(page, 'Pasted text.txt');
    paste(page, LOG);
    await shows(page, 'Pasted text 2.txt');
    expect(session.draft).to.equal('See ');
    await click(await button(page, 'Turn back into text'));
    expect(session.draft).to.equal(`See ${LOG.replaceAll('\r', '')}`);
    expect(textsOf(page, '[part=attachment]')).to.eql(['Pasted text.txt']);
  });

  it('reaches every protocol as text, and is never uploaded', async () => {
    const uploads = [];
    const { page, session, requests } = await ready(
      { commands: [], upload: async (file) => (uploads.push(file), '/stored') },
      ...ALL_PROTOCOLS.map(() => new Error('Down')),
    );
    for (const [index, { name }] of ALL_PROTOCOLS.entries()) {
      session.protocol = name;
      session.restore({ ...transcript(), id: name });
      await type(index ? 'See' : '');
      paste(page, LOG);
      await shows(page, 'Pasted text.txt');
      await type('', 'Enter');
      await eventually(() => requests[index] && session.status === 'error');
      const text = `${index ? 'See\n\n' : ''}${LOG.replaceAll('\r', '')}`;
      expect(JSON.stringify(requests[index].body), name).to.contain(JSON.stringify(text));
      expect(session.getTranscript().messages[0].parts.map(({ type }) => type)).to.eql(['text']);
    }
    expect([uploads, textsOf(page, '[part=attachment]')]).to.eql([[], []]);
  });

  it('stays text where the file would be refused', async () => {
    for (const settings of [{ accept: 'image/*' }, { noAttachments: true }]) {
      const { page, session } = await ready({ ...settings, commands: [] });
      paste(page, LOG);
      await drawn();
      expect([session.draft, deepAll(page, '[role=alert]').length]).to.eql([LOG.replaceAll('\r', ''), 0]);
    }
  });
});

describe('dictation', () => {
  function setRecognition(Recognition) {
    const { SpeechRecognition, webkitSpeechRecognition } = globalThis;
    cleanups.push(() => Object.assign(globalThis, { SpeechRecognition, webkitSpeechRecognition }));
    Object.assign(globalThis, { SpeechRecognition: undefined, webkitSpeechRecognition: Recognition });
  }

  async function listening(...replies) {
    let recognition;
    setRecognition(
      class {
        start = () => (recognition = Object.assign(this, { isOn: true }));
        stop = () => ((this.isOn = false), this.onend?.());
        abort = this.stop;
      },
    );
    const mounted = await ready({ dictation: true, draft: 'Note:' }, ...replies);
    await click(await button(mounted.page, 'Dictate'));
    const hear = (resultIndex, ...texts) => {
      const results = texts.map((text) =>
        Object.assign([{ transcript: text.replace('…', '') }], { isFinal: !text.endsWith('…') }),
      );
      recognition.onresult?.({ resultIndex, results });
    };
    return { ...mounted, recognition, hear };
  }

  it('writes at the caret, corrects its guesses, and ends with the message', async () => {
    const { session, requests, recognition, hear } = await listening(answer());
    hear(0, 'by…');
    hear(0, 'buy milk', ' and…');
    hear(1, 'buy milk', '和鸡蛋');
    expect([session.draft, requests]).to.eql(['Note: buy milk和鸡蛋', []]);
    session.focus();
    await type('', 'Enter');
    hear(2, '', '', 'late');
    expect([session.draft, recognition.isOn]).to.eql(['', false]);
  });

  it('ends when the composer is hidden', async () => {
    const { page, recognition } = await listening();
    page.hidden = true;
    await eventually(() => !recognition.isOn);
  });

  it('says when the microphone is refused', async () => {
    const { page, recognition } = await listening();
    recognition.onerror({ error: 'not-allowed' });
    await shows(page, 'The microphone could not be used.');
    expect((await button(page, 'Dictate')).ariaPressed).to.equal('false');
  });

  it('has no button where the browser has no speech recognition', async () => {
    setRecognition(undefined);
    const { page } = await ready({ dictation: true });
    expect(buttonsNamed(page, 'Dictate')).to.eql([]);
  });
});
