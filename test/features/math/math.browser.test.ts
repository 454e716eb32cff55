import { expect, fixtureSync, html } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import '../../../src/entries/extras/math.js';
import { eventually } from '../../support/dom.js';
import { drawMathAtOnce, whole } from '../../support/markdown.js';

/** Copies the selection with the keyboard, and gives what a paste then holds. */
async function copied() {
  await sendKeys({ press: 'ControlOrMeta+c' });
  const field = fixtureSync<HTMLTextAreaElement>(html`<textarea></textarea>`);
  field.focus();
  await sendKeys({ press: 'ControlOrMeta+v' });
  field.remove();
  return field.value.trim();
}

describe('formulas', () => {
  drawMathAtOnce();

  it('are drawn from each usual environment', () => {
    const bodies = {
      eqnarray: 'a &=& b \\\\ c &\\le& d',
      'flalign*': 'a &= b',
      displaymath: 'a',
      multline: 'a \\\\ b',
    };
    const others = { align: 'a &= b \\label{x} \\\\ c &= d \\nonumber', subequations: '\\begin{align}a\\end{align}' };
    for (const [name, body] of Object.entries({ ...bodies, ...others }))
      expect(whole(`\\begin{${name}}\n${body}\n\\end{${name}}`).querySelector('math[display=block]'), name).to.exist;
  });

  describe('in a selection', () => {
    const SENTENCE = 'Start with $\\frac{a+1}{b^2}$ and finish';

    it('are copied as their source, and stay drawn', async () => {
      const root = whole(SENTENCE);
      const { left, right, top, bottom } = root.firstChild.getBoundingClientRect();
      const middle = Math.round((top + bottom) / 2);
      await sendMouse({ type: 'move', position: [Math.ceil(left), middle] });
      await sendMouse({ type: 'down' });
      await sendMouse({ type: 'move', position: [Math.floor(right) - 1, middle] });
      await sendMouse({ type: 'up' });
      expect(await copied()).to.equal(SENTENCE);
      await eventually(() => root.querySelector('math').checkVisibility() && !root.textContent.includes('$'));
    });

    it('do not end the paragraph that a triple click selects', async () => {
      const paragraph = whole(`${SENTENCE}\n\nNext`).firstChild;
      paragraph.dispatchEvent(new MouseEvent('mouseup', { detail: 3, bubbles: true }));
      expect(await copied()).to.equal(SENTENCE);
    });

    it('are copied whole where only a part is selected', async () => {
      const root = whole(`${SENTENCE} $c$`);
      const [a, b] = [...root.querySelectorAll('mi')].map((symbol) => symbol.firstChild);
      const [start, , end] = root.firstChild.childNodes;
      for (const [ends, expected] of [
        [[start, 6, a, 1], 'with $\\frac{a+1}{b^2}$'],
        [[end, 4, b, 0], '$\\frac{a+1}{b^2}$ and'],
        [[a, 0, a, 1], '$\\frac{a+1}{b^2}$'],
        [[start, 0, start, 5], 'Start'],
      ]) {
        getSelection().setBaseAndExtent(...ends);
        expect(await copied()).to.equal(expected);
        await eventually(() => root.querySelector('math').checkVisibility());
      }
    });

    it('keep their lines, when the selection starts outside their shadow root', async () => {
      const before = fixtureSync(html`<p>Before</p>`);
      whole('So\n$$\na \\\\\nb\n$$\nand \\(c\\).');
      const after = fixtureSync(html`<p>After</p>`);
      getSelection().setBaseAndExtent(before, 0, after, after.childNodes.length);
      expect((await copied()).replace(/\n+/g, '\n')).to.equal('Before\nSo\n$$\na \\\\\nb\n$$\nand \\(c\\).\nAfter');
    });
  });
});
