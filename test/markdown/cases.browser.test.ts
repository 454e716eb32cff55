import { expect } from '@open-wc/testing';
import '../../src/entries/extras/math.js';
import { drawMathAtOnce, exactly, streamed, whole } from '../support/markdown.js';

const cases = await (await fetch('/test/fixtures/markdown/cases.json')).json();

describe('Markdown as models write it', () => {
  drawMathAtOnce();

  for (const { id, markdown, text, notText, select } of cases) {
    it(id, () => {
      const root = whole(markdown);
      for (const wanted of text) expect(root.textContent).to.contain(wanted);
      for (const unwanted of notText) expect(root.textContent).not.to.contain(unwanted);
      for (const [selector, count] of Object.entries(select)) {
        expect(root.querySelectorAll(selector).length, selector).to.equal(count);
      }
      for (const step of [1, 3, 7]) expect(exactly(streamed(markdown, step))).to.equal(exactly(root));
      expect(exactly(whole(markdown.replaceAll('\n', '\r\n')))).to.equal(exactly(root));
    });
  }
});
