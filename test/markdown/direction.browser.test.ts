import { expect } from '@open-wc/testing';
import { exactly, streamed, whole, writer } from '../support/markdown.js';

const ARABIC = 'Docker هو أداة لتشغيل التطبيقات داخل حاويات معزولة.';
const ENGLISH = 'مرحبا is how people greet each other in Arabic.';
const HEBREW = 'React היא ספרייה לבניית ממשקי משתמש.';
const LONG_NAME = 'containerOrchestrationPlatformConfigurationManager';

const directionsOf = (root, selector) =>
  [...root.querySelectorAll(selector)].map((element) => getComputedStyle(element).direction).join(' ');

describe('The direction of a block', () => {
  for (const [name, text, selector, expected] of [
    ['paragraphs', `Plain.\n\n${ARABIC}\n\n${ENGLISH}\n\n${HEBREW}`, 'p', 'ltr rtl ltr rtl'],
    ['headings', `# ${ARABIC}\n## **${HEBREW}**`, 'h1, h2', 'rtl rtl'],
    ['a list, in which a bare name stays in line', `- Docker\n- ${ARABIC}\n- ${HEBREW}`, 'ul, li', 'rtl rtl rtl rtl'],
    ['a list that turns out loose', `1. ${ARABIC}\n2. ${HEBREW}\n\n3. Go`, 'ol, p', 'rtl rtl rtl rtl'],
    ['a sentence among others', `- ${ENGLISH}\n- ${ENGLISH}\n- ${ARABIC}`, 'ul, li', 'ltr ltr ltr rtl'],
    ['quotes', `> ${ARABIC} ${HEBREW}\n>\n> ${ENGLISH}`, 'blockquote, p', 'rtl rtl ltr'],
    ['an alert, whose title is in another language', `> [!TIP]\n> ${ARABIC}`, '.callout, p', 'rtl rtl'],
    ['tables', `| Tool | الوصف |\n|---|---|\n| Docker | ${ARABIC} |`, 'table', 'rtl'],
    ['footnotes', `Yes.[^1]\n\n[^1]: ${ARABIC}`, 'li', 'rtl'],
    ['text beside code', `\`${LONG_NAME}\` هو اسم`, 'p, code', 'rtl ltr'],
    ['text beside a code block', `- Go هو اسم\n  \`\`\`\n  ${LONG_NAME}\n  \`\`\``, 'ul, pre', 'rtl ltr'],
    ['text beside addresses', `https://example.com/${LONG_NAME} و [هنا](/${LONG_NAME})`, 'p', 'rtl'],
    ['text beside math', `$\\operatorname{${LONG_NAME}}$ هو اسم`, 'p', 'rtl'],
    ['a long paragraph that turns', `${'Some words. '.repeat(40)}${`${ARABIC} `.repeat(20)}`, 'p', 'rtl'],
  ]) {
    it(`is that of most of its text, whole and streamed: ${name}`, () => {
      const root = whole(text);
      expect(directionsOf(root, selector)).to.equal(expected);
      for (const step of [1, 7]) expect(exactly(streamed(text, step))).to.equal(exactly(root));
    });
  }

  it('follows the text while it streams', () => {
    const { write } = writer();
    expect(directionsOf(write('Docker '), 'p')).to.equal('ltr');
    let root;
    for (let count = 0; count < 30; count++) root = write(`${ARABIC} `);
    expect(directionsOf(root, 'p')).to.equal('rtl');
    for (let count = 0; count < 10; count++) root = write(`${ENGLISH} `);
    expect(directionsOf(root, 'p')).to.equal('rtl');
    for (let count = 0; count < 60; count++) root = write(`${ENGLISH} `);
    expect(directionsOf(root, 'p')).to.equal('ltr');
  });
});
