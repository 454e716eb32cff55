import { expect, fixture } from '@open-wc/testing';
import { ThemeEditor } from '../../stories/support/theme-editor.js';
import { button, copied, deep, shows } from '../support/dom.js';

customElements.define('theme-editor', ThemeEditor);

async function editing(preset = 'none') {
  const page = await fixture(
    `<div style="--agent-radius: 1px"><theme-editor preset="${preset}"><p></p></theme-editor></div>`,
  );
  const editor = page.firstElementChild;
  await editor.updateComplete;
  return {
    editor,
    swatches: (name) => [...editor.shadowRoot.querySelectorAll(`[aria-label=${name}] input`)],
    css: () => deep(editor, 'textarea').value,
    previewed: (name) => getComputedStyle(editor.firstElementChild).getPropertyValue(`--agent-${name}`),
    async enter(field, value) {
      Object.assign(field, { value }).dispatchEvent(new InputEvent('input'));
      await editor.updateComplete;
    },
  };
}

describe('the theme editor of the catalogue', () => {
  it('shows the colour that a token follows, and keeps it in the scheme that was not changed', async () => {
    const { swatches, enter, css } = await editing();
    const [light, dark] = swatches('color-primary');
    expect([light, dark].map(({ labels }) => labels[0].textContent)).to.eql(['Light', 'Dark']);
    await enter(swatches('color-accent')[0], '#ff66aa');
    expect([light.value, swatches('color-on-primary')[0].value]).to.eql(['#ff66aa', '#000000']);
    await enter(dark, '#00ffcc');
    expect(css()).to.include('--agent-color-primary: light-dark(#ff66aa, #00ffcc);');
  });

  it('completes a bare length and a bare font, and says why other text changes nothing', async () => {
    const { editor, enter, css, previewed } = await editing();
    const radius = deep(editor, '#radius');
    await enter(radius, '12');
    await enter(deep(editor, '#font-family'), 'Absent Sans 3, sans-serif');
    expect([previewed('radius'), previewed('font-family').replaceAll('"', "'")]).to.eql([
      '12px',
      "'Absent Sans 3', sans-serif",
    ]);
    await shows(editor, "'Absent Sans 3' is not installed here");
    await enter(radius, 'round');
    await shows(editor, 'Not used.');
    expect([radius.ariaInvalid, css().includes('radius')]).to.eql(['true', false]);
  });

  it('previews only the CSS that it gives, and says when that is copied', async () => {
    const { editor, css, previewed } = await editing('paper');
    expect(css()).to.include('--agent-radius: 4px;');
    expect(await copied(async () => (await button(editor, 'Copy CSS')).click())).to.eql([css()]);
    await shows(editor, 'Copied');
    editor.preset = 'none';
    await editor.updateComplete;
    expect([css(), previewed('radius')]).to.eql([':root {\n}', '']);
  });
});
