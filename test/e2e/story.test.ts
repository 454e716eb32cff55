import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { partsIn, press, say, seen, statusIs, useBrowser } from '../support/browser.js';
import { demoFor } from '../support/demo.js';
import { keyboardOf } from '../support/keyboard.js';

const STORY = 'Research this library and write a report';
const COMPOSER = /^agent-composer textarea/;

const versionsIn = async (page) => (await partsIn(page, 'artifact')).map(({ id, version }) => `${id} ${version}`);
const buttonIn = (place, name) => place.getByRole('button', { name, exact: true }).last();

async function finished(page, lastWords = 'Your turn') {
  await seen(page, lastWords);
  await statusIs(page, 'idle');
}

describe('the demo’s story', () => {
  const open = useBrowser();

  it('goes from research to a mail, across a reload', async (context) => {
    const { url, mails } = await demoFor(context);
    const page = await open(url);
    const viewer = page.locator('artifact-viewer');
    assert.equal(await page.locator('[slot=suggestions] button').first().getAttribute('value'), STORY);
    await press(page, STORY);
    await finished(page);

    await page.getByRole('button', { name: /^Thought/ }).click();
    await seen(page, 'count the source');
    await seen(page, '4 of 4 · Done');
    for (const head of await page.locator('tool-call-card [part=head]', { hasText: 'Web search' }).all())
      await head.click();
    const hits = await page
      .locator('.hit')
      .evaluateAll((all) => all.map((hit) => [hit.innerText, hit.querySelector('a').href]));
    const citations = await page
      .locator('[part=citation]')
      .evaluateAll((all) => all.map((mark) => [mark.ariaLabel, mark.href]));
    assert.equal(citations.length, 2);
    for (const [label, href] of citations) {
      assert.equal(hits.find(([text]) => text.startsWith(`[${/\d+/.exec(label)}]`))[1], href);
    }
    await page.getByRole('button', { name: /^\d sources$/ }).click();
    await press(page, 'All sources');
    await page.locator('agent-sources a').first().waitFor();
    assert.equal(await page.locator('agent-sources a').count(), new Set(hits.map(([, href]) => href)).size);

    assert.deepEqual(await versionsIn(page), ['report 1', 'chart 1', 'report 2']);
    assert.equal(await page.locator('[part=artifact]').count(), 2);
    const [, chart, report] = await partsIn(page, 'artifact');
    const files = readdirSync('src/transports').map((name) => readFileSync(`src/transports/${name}`, 'utf8'));
    const charted = JSON.parse(chart.content).data.values.find(({ layer }) => layer === 'transports');
    assert.equal(charted.lines, files.join('\n').match(/^.*\S/gm).length);
    await page.locator('[part=artifact]', { hasText: chart.title }).click();
    await viewer.locator('img').evaluate((image) => image.decode());
    await viewer.getByRole('tab', { name: report.title }).click();
    await press(page, 'Changes');
    await viewer.getByText('Not measured yet').waitFor();

    const edited = `${report.content.replace(/^# .*/, '# A first look')}\nAsk boss@example.net about 失败 and Markdown.`;
    await buttonIn(viewer, 'Edit').click();
    await viewer.getByRole('textbox').fill(edited);
    await buttonIn(viewer, 'Save').click();
    await say(page, 'I changed the report');
    await seen(page, 'It has 2 new lines, and drops 1 of mine');
    await say(page, 'Mail the report', 'waiting_confirmation');

    await page.evaluate(() => document.querySelector('agent-chat').threads.save());
    await page.reload();
    await buttonIn(page.locator('tool-call-card'), 'Edit').click();
    const recipient = page.getByRole('textbox', { name: 'To', exact: true });
    assert.equal(await recipient.inputValue(), 'team@example.com');
    await recipient.fill('nobody');
    await press(page, 'Approve');
    await page.locator('[aria-invalid=true]').waitFor();
    assert.deepEqual(mails(), []);
    await recipient.fill('lead@example.org');
    await press(page, 'Approve');
    await finished(page, 'Sent to lead@example.org');
    assert.deepEqual(mails(), [{ to: 'lead@example.org', subject: 'A first look', body: edited }]);
    assert.deepEqual(await versionsIn(page), ['report 1', 'chart 1', 'report 2', 'report 3']);

    await press(page, 'Inspector');
    await page.locator('agent-inspector').getByRole('searchbox').fill('editedArgs lead@example.org');
    await page.locator('agent-inspector [part=entry]').first().waitFor();
    await page.getByRole('link', { name: '中文' }).click();
    await page.waitForURL(/zh-CN/);
    await page.evaluate(() => document.querySelector('agent-chat').threads.opening);
    assert.deepEqual(await versionsIn(page), []);
  });

  it('can be walked by keyboard alone, and never loses focus', async (context) => {
    const { url, mails } = await demoFor(context);
    const page = await open(url);
    const viewer = page.locator('artifact-viewer');
    const { press, type, isAt, forwardTo, backTo } = keyboardOf(page);
    await forwardTo(new RegExp(STORY));
    await press('Enter');
    await finished(page);
    await isAt(COMPOSER);

    await backTo(/Thought/);
    await press('Enter');
    await seen(page, 'count the source');
    await forwardTo(/^task-panel button: Web search/);
    assert.match(await press('Enter'), /^tool-call-card button: Web search/);

    await forwardTo(/Lines of code by layer/);
    await press('Enter');
    await viewer.locator('img').waitFor();
    await isAt(/^artifact-viewer h2: Lines of code/);
    assert.match(await press('Escape'), /^agent-stream button: Lines of code/);

    await forwardTo(/a: Source \d/);
    await forwardTo(/\d sources/);
    await press('Enter');
    await forwardTo(/All sources/);
    await press('Enter');
    await forwardTo(/^agent-sources a/);
    assert.match(await press('Escape'), /All sources/);

    await backTo(/Lines of code by layer/);
    await press('Enter');
    await backTo(/^artifact-viewer button: Lines of code/);
    assert.match(await press('ArrowLeft'), /button: How the library is built/);
    await forwardTo(/button: Changes/);
    await press('Enter');
    await viewer.getByText('Not measured yet').waitFor();
    await forwardTo(/Previous version/);
    await press('Enter');
    await viewer.getByText('v1 of 2').waitFor();
    await forwardTo(/Next version/);
    await press('Enter');
    await forwardTo(/^artifact-viewer button: Edit/);
    assert.match(await press('Enter'), /^artifact-viewer textarea/);
    await press('ControlOrMeta+End');
    await type('Try it.');
    // Escape closes the panel, and must not cost the edit.
    assert.match(await press('Escape'), /^agent-stream button: Lines of code/);
    await forwardTo(/How the library is built/);
    await press('Enter');
    await forwardTo(/button: Save/);
    await press('Enter');
    await viewer.getByText('v3 of 3 · You').waitFor();

    await backTo(COMPOSER);
    await type('Mail the report');
    await press('Enter');
    await statusIs(page, 'waiting_confirmation');
    await seen(page, 'It has 1 new line');
    await backTo(/^tool-call-card button: Edit/);
    assert.match(await press('Enter'), /input: To$/);
    await press('ControlOrMeta+A');
    await type('lead@example.org');
    await forwardTo(/button: Approve/);
    await press('Enter');
    await finished(page, 'Sent to lead@example.org');
    await isAt(/^tool-call-card button: Send mail/);
    await forwardTo(COMPOSER);
    assert.deepEqual(
      mails().map(({ to, body }) => [to, body.split('\n').at(-1)]),
      [['lead@example.org', 'Try it.']],
    );
  });

  it('is told in Chinese on a phone, over agent-runtime', async (context) => {
    const { url, mails } = await demoFor(context);
    const page = await open(`${url}?protocol=agent-runtime&lang=zh`, { viewport: { width: 360, height: 740 } });
    await page.locator('[slot=suggestions] button').first().click();
    await finished(page, '轮到你了');
    assert.equal((await partsIn(page, 'reasoning')).length, 1);
    assert.equal(await page.locator('task-panel [part=head]').getAttribute('aria-expanded'), 'false');
    await page.evaluate(() =>
      document.querySelector('agent-chat').editArtifact('report', '# 初步结论\r\n\r\n可以试用。'),
    );
    await say(page, '用邮件发送报告', 'waiting_confirmation');
    await seen(page, '新增 2 行');
    await buttonIn(page.locator('tool-call-card'), '编辑').click();
    assert.equal(await page.locator('[part~=message]').getByText('待批准').count(), 1);
    await page.getByRole('textbox', { name: '收件人' }).fill('lead@example.org');
    await press(page, '批准');
    await finished(page, '已发送给');
    assert.deepEqual(mails(), [{ to: 'lead@example.org', subject: '初步结论', body: '# 初步结论\r\n\r\n可以试用。' }]);
    const titles = await page.locator('tool-call-card .title').allTextContents();
    assert.deepEqual(titles, ['网页搜索', '网页搜索', '统计源码', '发送邮件']);
  });

  it('runs over ai-sdk too, where the mail can be approved but not changed', async (context) => {
    const { url, mails } = await demoFor(context);
    const page = await open(`${url}?protocol=ai-sdk`);
    await press(page, STORY);
    await finished(page);
    assert.deepEqual(await versionsIn(page), ['report 1', 'chart 1', 'report 2']);
    assert.equal((await partsIn(page, 'reasoning')).length, 1);
    await page.evaluate(() => document.querySelector('agent-chat').editArtifact('report', '```\nMine\n```'));
    await say(page, 'Mail the report', 'waiting_confirmation');
    await page.getByRole('button', { name: 'Approve' }).waitFor();
    assert.equal(await buttonIn(page.locator('tool-call-card'), 'Edit').count(), 0);
    await press(page, 'Approve');
    await finished(page, 'Sent to team@example.com');
    assert.equal(mails()[0].body, '```\nMine\n```');
  });
});
