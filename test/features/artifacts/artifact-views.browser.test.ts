import { expect, fixture } from '@open-wc/testing';
import '../../../src/entries/elements/artifact-viewer.js';
import { html, preparedView } from '../../../src/entries/extend.js';
import { button } from '../../support/dom.js';
import { gate, passes, registerForTest } from '../../support/loaders.js';

const part = (mediaType, content = 'C4 E4') => ({ id: 'a', version: 1, title: 'Tune', mediaType, content });
const named = (name) => ({ render: ({ title, content }) => html`<output>${name} ${title}: ${content}</output>` });

async function show(artifact) {
  const viewer = await fixture(html`<artifact-viewer .artifact=${artifact}></artifact-viewer>`);
  const find = (selector) => viewer.shadowRoot.querySelector(selector);
  const shows = (selector, text) => passes(() => expect(find(selector)?.textContent).to.contain(text));
  return { viewer, find, shows };
}

describe('a registered artifact view', () => {
  it('gives a preview to a media type that had none, even when it is registered late', async () => {
    const { viewer, shows } = await show(part('Text/X-Tune; charset=utf-8'));
    await shows('pre', 'C4 E4');
    registerForTest({ artifactViews: { 'text/x-tune': named('tune') } });
    await shows('output', 'tune Tune: C4 E4');
    (await button(viewer, 'Source')).click();
    await shows('pre', 'C4 E4');
  });

  it('is found by media type before kind', async () => {
    registerForTest({ artifactViews: { 'application/geo+json': named('map'), json: named('tree') } });
    await (await show(part('application/geo+json', '{}'))).shows('output', 'map');
    await (await show(part('application/json', '{}'))).shows('output', 'tree');
  });

  it('keeps its state while the reader looks at the source', async () => {
    const render = (_artifact, { state, redraw }) =>
      html`<output @click=${() => ((state.count = 1), redraw())}>${state.count ?? 0}</output>`;
    registerForTest({ artifactViews: { csv: { render } } });
    const { viewer, find, shows } = await show(part('text/csv'));
    find('output').click();
    (await button(viewer, 'Source')).click();
    await shows('pre', 'C4');
    (await button(viewer, 'Preview')).click();
    await shows('output', '1');
  });

  it('shows the source under a note while it cannot be loaded, and is tried again', async () => {
    const view = gate(named('table'));
    registerForTest({ artifactViews: { csv: view.loader } });
    const { shows } = await show(part('text/csv'));
    await view.fail();
    await shows('[part=notice]', 'could not be loaded');
    await shows('pre', 'C4 E4');
    await view.open();
    await shows('output', 'table');
  });

  it("does not reload another artifact's page", async () => {
    const { viewer, find } = await show(part('text/html', '<p>Hello</p>'));
    const frame = find('iframe');
    registerForTest({ artifactViews: { csv: named('table') } });
    await viewer.updateComplete;
    expect(frame.isConnected).to.be.true;
  });
});

describe('preparedView', () => {
  it('prepares each content once, aborts the last, and shows the source if it throws', async () => {
    const signals = [];
    const view = preparedView(({ content }, { signal }) => {
      signals.push(signal);
      if (content === 'bad') throw new Error('No such note');
      return () => html`<output>${content}</output>`;
    });
    registerForTest({ artifactViews: { csv: view } });
    const { viewer, shows } = await show(part('text/csv'));
    await shows('output', 'C4 E4');
    viewer.requestUpdate();
    await viewer.updateComplete;
    viewer.artifact = part('text/csv', 'bad');
    await shows('[part=notice]', 'No such note');
    await shows('pre', 'bad');
    expect(signals.map(({ aborted }) => aborted)).to.eql([true, false]);
  });
});
