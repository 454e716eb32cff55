import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { button, buttonsNamed, deep, deepAll, deepFocus, drawn, eventually, shows } from '../../support/dom.js';
import { agUi } from '../../support/frames.js';
import { alone, answer, CHAT, click, fieldOf, mount, record, textsOf } from '../../support/page.js';

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const image = () => new File([Uint8Array.from(atob(PNG), (byte) => byte.charCodeAt(0))], 'dot.PNG');
const file = (name, type = '', content = 'hi') => new File([content], name, { type });
const start = (markup = CHAT) => mount(markup, answer(agUi.text('Seen')), answer(agUi.text('Again')));
const chips = (root) => textsOf(root, '[part=attachment]');
const sentFiles = (chat) => chat.getTranscript().messages[0].parts.filter(({ type }) => type === 'file');

function transfer(files, texts = {}) {
  const data = new DataTransfer();
  for (const one of files) data.items.add(one);
  for (const type in texts) data.setData(type, texts[type]);
  return data;
}

const BUBBLING = { bubbles: true, composed: true, cancelable: true };
const drop = (target, ...files) =>
  target.dispatchEvent(new DragEvent('drop', { ...BUBBLING, dataTransfer: transfer(files) }));
// Firefox's ClipboardEvent drops the data that it is constructed with.
const paste = (root, files, texts) =>
  fieldOf(root).dispatchEvent(Object.assign(new Event('paste', BUBBLING), { clipboardData: transfer(files, texts) }));

/** An upload hook that the test settles. */
function holdUploads(chat) {
  const uploads = [];
  chat.upload = (given, context) =>
    new Promise((resolve, reject) => uploads.push({ given, ...context, resolve, reject }));
  return uploads;
}

async function submit(root, text) {
  fieldOf(root).focus();
  if (text) await sendKeys({ type: text });
  await sendKeys({ press: 'Enter' });
  await drawn();
}

describe('attachments', () => {
  it('takes files by picker, paste and drop, sends them alone, and shows them without a click', async () => {
    const { session: chat } = await start();
    const sends = record(chat, 'agent-send');
    const input = deep(chat, '[type=file]');
    const opened = record(input, 'click', { cancel: true });
    await click(await button(chat, 'Attach files'));
    expect(opened).to.have.length(1);
    Object.assign(input, { files: transfer([image()]).files }).dispatchEvent(new Event('change'));
    paste(chat, [file('a.pdf')]);
    drop(deep(chat, 'agent-stream'), file('b.csv', 'application/vnd.ms-excel'));
    drop(fieldOf(chat), file('c.ts', 'video/mp2t'), file('README'));
    await eventually(() => deep(chat, '[part=attachment] img')?.naturalWidth);
    await expect(chat).to.be.accessible();
    await submit(chat);
    await shows(chat, 'Seen');
    const types = ['image/png', 'application/pdf', 'text/csv', 'text/plain', 'text/plain'];
    expect(sentFiles(chat).map(({ mediaType }) => mediaType)).to.eql(types);
    expect(sends[0].files[1]).to.eql({ name: 'a.pdf', mediaType: types[1], url: 'data:application/pdf;base64,aGk=' });
    expect(chips(chat)).to.eql([]);
    await eventually(() => deep(chat, '[part~=user-message] img')?.naturalWidth);
    await shows(deep(chat, '[part~=user-message]'), 'a.pdf');
  });

  it('pastes the text, and not the picture of it, from an office program', async () => {
    const { session: chat } = await start();
    expect(paste(chat, [image()], { 'text/plain': 'A1', 'text/html': '<td>A1' })).to.equal(true);
    await drawn();
    expect(chips(chat)).to.eql([]);
  });

  it('refuses files before reading them, by name and cause, and keeps the rest', async () => {
    const { session: chat } = await start();
    const uploads = holdUploads(chat);
    chat.accept = 'Image/*; PDF, .txt';
    const sized = (name, size) => file(name, '', new Uint8Array(size));
    drop(
      chat,
      sized('big.pdf', 20 * 2 ** 20 + 1),
      sized('fits.pdf', 20 * 2 ** 20),
      file('a.exe'),
      sized('none.txt', 0),
      image(),
    );
    await shows(chat, '“big.pdf” is over the size limit of 20 MB');
    await shows(chat, '“a.exe” is not of a type');
    await shows(chat, '“none.txt” is empty');
    expect(uploads.map(({ given }) => [given.name, given.type])).to.eql([
      ['fits.pdf', 'application/pdf'],
      ['dot.PNG', 'image/png'],
    ]);
    await click(await button(chat, 'Remove fits.pdf'));
    expect([uploads[0].signal.aborted, chips(chat), deepFocus()]).to.eql([true, ['dot.PNG'], fieldOf(chat)]);
  });

  for (const protocol of ['openai-chat', 'openai-responses', 'anthropic']) {
    it(`refuses what the provider of ${protocol} would, unless accept or upload is set`, async () => {
      const { session: chat, requests } = await start();
      chat.protocol = protocol;
      const photo = file('a.heic', 'image/heic');
      drop(
        chat,
        photo,
        file('b.zip', 'application/zip'),
        image(),
        file('c.py'),
        file('d.json'),
        file('e.docx', '', 'PK\x03\x04'),
      );
      await shows(chat, '“a.heic” is not of a type that can be attached.');
      await eventually(() => !deep(chat, 'progress'));
      expect(chips(chat)).to.eql(['dot.PNG', 'c.py', 'd.json', ...(protocol === 'openai-responses' ? ['e.docx'] : [])]);
      expect((await chat.send('', { files: [photo] })).error.code).to.equal('file_type');
      for (const url of ['data:image/heic;base64,AAAA', 'https://example.com/a'])
        expect((await chat.send('', { files: [{ mediaType: 'image/heic', url }] })).error.code).to.equal('file_type');
      const codes = [];
      for (const settings of [{ accept: 'image/*' }, { accept: '', upload: async () => '/a.jpg' }])
        codes.push((await Object.assign(chat, settings).send('', { files: [photo] })).error?.code);
      // Its format has no place for the bytes, so no `accept` can get them there.
      const isUnsendable = protocol === 'anthropic';
      expect([codes[0] === 'file_type', requests.length]).to.eql([isUnsendable, isUnsendable ? 1 : 2]);
    });
  }

  it('checks a file that is given by its URL, and sends it under the type that was checked', async () => {
    const { session: chat, requests } = await start('<agent-chat src="/agent" protocol="openai-chat"></agent-chat>');
    chat.limits = { attachmentSize: 2 };
    const codes = [];
    for (const url of ['blob:https://example.com/1', undefined, 'data:;base64,', 'data:;base64,AAAA'])
      codes.push((await chat.send('Hi', { files: [{ mediaType: 'image/png', url }] })).error.code);
    expect([codes, requests.length]).to.eql([['file_failed', 'file_failed', 'file_empty', 'file_too_large'], 0]);
    const files = [
      { mediaType: 'IMAGE/PNG; x=1', url: '/a' },
      { mediaType: 'application/x-python', name: 'a.py', url: 'data:,hi' },
      { mediaType: 'application/pdf', name: 'a.pdf', url: '/a.pdf' },
      { url: 'data:audio/mpeg;base64,AAA=' },
    ];
    await chat.send('', { files });
    expect(requests[0].body.messages[0].content).to.eql([
      { type: 'image_url', image_url: { url: '/a' } },
      { type: 'text', text: 'a.py:\nhi' },
      { type: 'text', text: 'a.pdf (application/pdf): /a.pdf' },
      { type: 'input_audio', input_audio: { data: 'AAA=', format: 'mp3' } },
    ]);
  });

  it('sends what a composer’s own accept lets in, or says on the chip why it cannot', async () => {
    const { session, page, requests } = await start(
      '<agent-session src="/agent" protocol="anthropic"><agent-composer accept=".heic"></agent-composer></agent-session>',
    );
    drop(fieldOf(page), file('a.heic', 'image/heic'));
    await shows(page, '“a.heic” is not of a type');
    // The chip's buttons move when its preview turns out to be unreadable.
    await eventually(() => deep(page, '[part=attachment] img').hidden);
    session.protocol = 'openai-chat';
    await click(await button(page, 'Retry a.heic'));
    await submit(page);
    await eventually(() => requests.length);
    expect(requests[0].body.messages[0].content[0].image_url.url).to.equal('data:image/heic;base64,aGk=');
  });

  it('waits for uploads, and loses nothing when one fails', async () => {
    const { session: chat, requests } = await start();
    const uploads = holdUploads(chat);
    drop(chat, file('a.txt'), file('b.txt'));
    await eventually(() => uploads.length === 2);
    uploads.sort((a, b) => a.given.name.localeCompare(b.given.name));
    uploads[0].progress(1, 4);
    await eventually(() => deep(chat, 'progress')?.value === 0.25);
    await submit(chat, 'Read these');
    await shows(chat, 'Sending once');
    uploads[1].reject(new Error('Disk full'));
    uploads[0].resolve('/files/a');
    await shows(chat, '“b.txt” could not be attached: Disk full');
    await drawn();
    expect([requests.length, fieldOf(chat).value, chips(chat)]).to.eql([0, 'Read these', ['a.txt', 'b.txt']]);
    await click(await button(chat, 'Retry b.txt'));
    await submit(chat);
    await submit(chat);
    uploads[2].resolve({ url: '/files/b', name: 'B' });
    await shows(chat, 'Seen');
    expect(sentFiles(chat).map(({ url, name }) => [url, name])).to.eql([
      ['/files/a', 'a.txt'],
      ['/files/b', 'B'],
    ]);
    expect([requests.length, fieldOf(chat).value]).to.eql([1, '']);
  });

  it('keeps files with their conversation, beyond the element, and not for the next person', async () => {
    const { session, page, requests } = await start(
      '<agent-session src="/agent"><agent-composer></agent-composer></agent-session>',
    );
    const uploads = holdUploads(session);
    drop(fieldOf(page), file('a.txt'));
    await eventually(() => uploads.length);
    await session.send('First');
    const { threadId } = session;
    await submit(page, 'Later');
    await session.threads.open();
    await drawn();
    uploads[0].resolve('/a');
    await drawn();
    expect(chips(page)).to.eql([]);
    session.replaceChildren(document.createElement('agent-composer'));
    await session.threads.open(threadId);
    await drawn();
    expect([chips(page), deepAll(page, 'progress'), requests.length]).to.eql([['a.txt'], [], 1]);
    await session.clearHistory();
    await drawn();
    expect(chips(page)).to.eql([]);
  });

  it('can be turned off, and works with no session', async () => {
    const { session: chat } = await start('<agent-chat no-attachments></agent-chat>');
    expect([drop(fieldOf(chat), image()), paste(chat, [image()])]).to.eql([true, true]);
    await drawn();
    expect([chips(chat), buttonsNamed(chat, 'Attach files')]).to.eql([[], []]);
    const composer = await alone('agent-composer');
    const sends = record(composer, 'agent-send');
    composer.attach([file('a.md')]);
    await submit(composer);
    expect((await eventually(() => sends[0])).files[0].mediaType).to.equal('text/markdown');
  });

  it('sends File objects through the session, under the same limits', async () => {
    const { session: chat, requests } = await start();
    chat.limits = { attachmentSize: 100 };
    const { error } = await chat.send('Hi', { files: [image(), file('big.txt', '', 'x'.repeat(101))] });
    expect([error.code, error.params.name, requests.length]).to.eql(['file_too_large', 'big.txt', 0]);
    const given = { mediaType: 'application/pdf', url: '/a.pdf' };
    expect(await chat.send('', { files: [image(), given] })).to.eql({ status: 'completed' });
    expect(sentFiles(chat).map(({ url }) => url)).to.eql([`data:image/png;base64,${PNG}`, '/a.pdf']);

    const uploads = holdUploads(chat);
    for (const interrupt of [() => chat.stop(), () => chat.threads.open()]) {
      const sending = chat.send('More', { files: [image()] });
      await eventually(() => uploads.length);
      await interrupt();
      expect([await sending, uploads.pop().signal.aborted]).to.eql([{ status: 'interrupted' }, true]);
    }
    chat.upload = async () => ({});
    expect((await chat.send('More', { files: [image()] })).error.code).to.equal('file_failed');
    expect(requests).to.have.length(1);
  });
});
