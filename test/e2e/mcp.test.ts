import assert from 'node:assert/strict';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { encode } from '@ag-ui/proto';
import { mcpServer, PIXEL, said } from '../sdks/mcp-servers.js';
import { press, say, seen, serveSite, statusIs, useBrowser } from '../support/browser.js';
import { agUi } from '../support/frames.js';

const PROTOBUF = 'application/vnd.ag-ui.event+proto';
const body = '<agent-chat src="/agent" mcp="/mcp"></agent-chat>';

/** Half a minute of silence, as 8-bit WAV. */
function silence() {
  const wav = Buffer.alloc(44 + 240_000, 128);
  wav.write('RIFF____WAVEfmt ');
  wav.write('1000000001000100401f0000401f000001000800', 16, 'hex');
  wav.write('data', 36);
  wav.writeUInt32LE(wav.length - 8, 4);
  wav.writeUInt32LE(wav.length - 44, 40);
  return wav.toString('base64');
}

function agent({ messages }, response) {
  const { role, content } = messages.at(-1);
  const events =
    role === 'tool' ? agUi.text(`Told: ${content.split('\n')[0]}`, 'm2') : agUi.call('c', 'chart', { place: '卑尔根' });
  response.writeHead(200, { 'content-type': PROTOBUF });
  for (const message of [...agUi.start, ...events, ...agUi.finish].map(encode)) {
    response.write(Buffer.from(message.length.toString(16).padStart(8, '0'), 'hex'));
    response.write(message);
  }
  response.end();
}

describe('the MCP and protobuf extras in the bundle', () => {
  const open = useBrowser();
  const media = [
    { type: 'image', mimeType: 'image/png', data: PIXEL },
    { type: 'audio', mimeType: 'audio/wav', data: silence() },
  ];
  const chart = ({ place }) => ({ content: [...said(`A chart of ${place}`).content, ...media] });

  for (const revision of [2025, 2026]) {
    it(`run a tool of a ${revision} server under the strict policy`, async (t) => {
      const server = await mcpServer(t, revision, { chart });
      const site = await serveSite(t, { body, api: agent, routes: { '/mcp': server.respond } });
      // A 2025 server answers the question for its revision with 400, which the browser logs.
      const page = await open(site.url, revision === 2025 ? { expected: /status of 400/ } : {});
      await say(page, 'Draw it', 'waiting_confirmation');
      await press(page, 'Approve');
      await seen(page, 'Told: A chart of 卑尔根');
      await page.locator('tool-call-card [part=head]').click();
      await page.locator('tool-call-card img').evaluate((image) => image.decode());
      await press(page, 'Play');
      await press(page, 'Stop playing');
      await press(page, 'Tools');
      await page.getByRole('checkbox', { name: 'Chart', checked: true }).waitFor();
      assert.equal(await page.getByRole('button', { name: 'Play', exact: true }).count(), 1);
      assert.equal(server.sent('tools/call').length, 1);
    });
  }

  it('name the header that a server on another origin has to expose', async (t) => {
    const cors = {
      'access-control-allow-origin': '*',
      'access-control-allow-headers': 'content-type, mcp-protocol-version, mcp-session-id',
    };
    const hiding = await mcpServer(t, 2025, { chart }, cors);
    const exposing = await mcpServer(
      t,
      2025,
      { chart },
      { ...cors, 'access-control-expose-headers': 'Mcp-Session-Id' },
    );
    const closed = await mcpServer(t, 2026, { chart });
    const site = await serveSite(t, {
      body: `<agent-chat mcp="${hiding.url} ${exposing.url} ${closed.url}"></agent-chat>`,
    });
    const page = await open(site.url, { bypassCSP: true, expected: /status of 400|CORS|ERR_FAILED/ });
    await press(page, 'Tools');
    await page.getByText('The MCP server is not set up for this page.').waitFor();
    await page.getByText('Could not reach the MCP server').waitFor();
    await page.getByRole('checkbox', { name: 'Chart' }).waitFor();
    assert.equal(await page.getByRole('button', { name: 'Retry' }).count(), 2);
  });

  it('are named in an error when their files are missing', async (t) => {
    const folder = mkdtempSync(join(tmpdir(), 'bundle-'));
    t.after(() => rmSync(folder, { recursive: true }));
    copyFileSync('dist/agent-ui-elements.js', join(folder, 'agent-ui-elements.js'));
    const page = await open((await serveSite(t, { body, folder, api: agent })).url, { expected: /status of 404/ });
    await say(page, 'Draw it', null);
    await statusIs(page, 'error');
    assert.match(await page.getByRole('alert').innerText(), /A part of this page could not be loaded/);
    await press(page, 'Details');
    await page.getByText('The extra "protobuf" is needed and could not be loaded.').waitFor();
    await press(page, 'Tools');
    await page.locator('agent-tool-picker').getByText('A part of this page could not be loaded.').waitFor();
  });
});
