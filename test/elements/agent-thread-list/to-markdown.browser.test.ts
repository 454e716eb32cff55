import { expect } from '@open-wc/testing';
import { toMarkdown } from '../../../src/elements/agent-thread-list/to-markdown.js';
import { translatorFor } from '../../../src/ui/strings/strings.js';
import { said } from '../../support/long-thread.js';
import { transcript } from '../../support/page.js';

describe('a conversation as Markdown', () => {
  it('has no citation marks that the reader did not see', () => {
    const question = 'What is 【1†a】?';
    const answer = 'A mark【4:0†source】, like `【1†a】` \uE200cite\uE202turn0search1\uE201.';
    const blocks = toMarkdown(transcript(said(0, question), said(1, answer)), 'Title', translatorFor('en')).split(
      /\n+/,
    );
    expect(blocks).to.include.members([question, 'A mark, like `【1†a】`.']);
  });
});
