import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { taps } from '../../../src/core/store/tap.js';
import { button, deep, deepAll, deepText, drawn, eventually, saved, shows } from '../../support/dom.js';
import { agUi, MAIL } from '../../support/frames.js';
import { alone, click, record, running, textsOf } from '../../support/page.js';

async function inspecting(attributes = '') {
  const run = await running(
    `<agent-session src="/agent"><agent-inspector ${attributes}></agent-inspector></agent-session>`,
  );
  const inspector = run.page.querySelector('agent-inspector');
  return { ...run, inspector, rows: () => deepAll(inspector, '.row') };
}

function choose(inspector, text) {
  const transfer = new DataTransfer();
  transfer.items.add(new File([text], 'recording.json'));
  Object.assign(deep(inspector, '[type=file]'), { files: transfer.files }).dispatchEvent(new Event('change'));
}

describe('agent-inspector', () => {
  it('shows a frame beside its event, and finds it by search and filter', async () => {
    const { inspector, write, finish, rows } = await inspecting();
    write(agUi.text('<b>Needle</b>'), [{ type: 'NOVEL' }, { type: 'STATE_SNAPSHOT', snapshot: { city: 'Oslo' } }]);
    await finish();
    await shows(inspector, 'RUN_FINISHED');
    await click(await button(inspector, 'State'));
    expect(textsOf(inspector, '.state')[0]).to.include('"city": "Oslo"');
    deep(inspector, '[type=search]').focus();
    await sendKeys({ type: 'NEEDLE' });
    await eventually(() => rows().length === 1);
    await click(rows()[0]);
    const [frame, event] = textsOf(inspector, '.pair pre').map((text) => JSON.parse(text));
    expect([frame.delta, event.type]).to.eql(['<b>Needle</b>', 'text-delta']);

    deep(inspector, '[type=search]').value = '';
    Object.assign(deep(inspector, 'select'), { value: 'logUnread' }).dispatchEvent(
      new Event('input', { bubbles: true }),
    );
    await shows(inspector, 'NOVEL');
    expect(deepText(inspector)).not.to.include('Needle');
  });

  it('draws one page of a full log, and turns pages', async () => {
    const { inspector, write, finish, rows } = await inspecting('max-entries="150"');
    write(Array.from({ length: 400 }, (_, index) => agUi.text(`w${index}`)).flat());
    await finish();
    await shows(inspector, 'RUN_FINISHED');
    expect(rows().length).to.equal(100);
    await click(await button(inspector, 'Show earlier'));
    expect([rows().length, deepText(inspector).includes('Older entries dropped')]).to.eql([50, true]);
    await click(await button(inspector, 'Show latest'));
    await shows(inspector, 'w399');
  });

  it('keeps its log when moved, and stops listening when removed', async () => {
    const { inspector, session } = await inspecting();
    session.append(inspector);
    await drawn();
    expect([inspector.getRecording().entries[0].events[0].type, taps.get(session.store).size]).to.eql(['message', 1]);
    inspector.remove();
    await drawn();
    expect(taps.get(session.store).size).to.equal(0);
  });

  it('exports a file that another inspector replays', async () => {
    const { inspector, write, finish } = await inspecting();
    write(agUi.text('Recorded words'));
    await finish();
    const [file] = await saved(async () => click(await button(inspector, 'Export recording')));
    const other = await alone('agent-inspector');
    choose(other, '{"nothing":1}');
    await shows(other, 'not a recording');
    choose(other, file.text);
    await shows(await eventually(() => deep(other, 'agent-stream')), 'Recorded words');
    expect(deepText(other)).not.to.include('not a recording');
  });

  it('replays apart from the session, which an approval there does not reach', async () => {
    const { inspector, session, write, finish, requests } = await inspecting();
    const approvals = record(session, 'agent-approval');
    write(agUi.call('c', 'mail', MAIL));
    await finish(agUi.ask('c'));
    await click(await button(inspector, 'Replay'));
    for (const name of ['Add a reason', 'Deny', 'Approve']) {
      const decision = await button(inspector, name);
      expect(decision.disabled, name).to.equal(true);
      decision.click();
    }
    expect([approvals, requests.length, session.status]).to.eql([[], 1, 'waiting_confirmation']);
    await click(await button(inspector, 'End replay'));
    await shows(inspector, 'TOOL_CALL_START');
  });

  it('opens the artifacts of a replay and dismisses its error, but offers no retry', async () => {
    const inspector = await alone('agent-inspector');
    const opened = record(inspector, 'agent-artifact-open');
    const events = [
      { type: 'run-start' },
      { type: 'task', task: { id: 'plan', title: 'Plan', steps: [{ title: 'Write', status: 'running' }] } },
      { type: 'artifact', artifact: { id: 'a', title: 'Notes', mediaType: 'text/markdown', content: 'First draft' } },
      { type: 'run-end', status: 'failed', error: { code: 'overloaded', message: 'Too busy' } },
    ];
    const entries = [{ at: 0, kind: 'event', events, applied: [...events.keys()] }];
    inspector.replay({
      recording: 1,
      start: { version: 1, id: 't', messages: [], state: {} },
      running: false,
      entries,
    });
    for (const name of ['Retry', 'Retry task']) expect((await button(inspector, name)).disabled, name).to.equal(true);
    await click(await button(inspector, 'Dismiss'));
    await eventually(() => !deep(inspector, '[part=error]'));

    await click(deep(inspector, '[part~=artifact]'));
    const viewer = await eventually(() => deep(inspector, 'artifact-viewer'));
    await shows(viewer, 'First draft');
    const stream = deep(inspector, 'agent-stream');
    expect([inspector.shadowRoot.activeElement === viewer, stream.checkVisibility()]).to.eql([true, false]);
    await click(await button(viewer, 'Back'));
    await eventually(() => inspector.shadowRoot.activeElement === stream);
    expect([viewer.isConnected, opened]).to.eql([false, []]);
  });
});
