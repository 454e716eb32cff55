// All that the page sends to an ACP agent, against the official SDK's JSON Schema.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { Validator } from '@cfworker/json-schema';
import { AgentThreads } from '../../src/features/acp/threads.js';
import { persistScopeOf } from '../../src/session/persist.js';
import { acpAgent, chatWith, select } from '../support/acp.js';
import { until } from '../support/backend.js';
import { memory } from '../support/memory.js';

const SCHEMA = new URL('node_modules/@agentclientprotocol/sdk/schema/v1/schema.json', import.meta.url);
const { $defs } = JSON.parse(readFileSync(SCHEMA, 'utf8'));

const nameOf = (method) =>
  method
    ? Object.keys($defs).find((name) => $defs[name]['x-method'] === method && !name.endsWith('Response'))
    : 'RequestPermissionResponse';
const faultsIn = ({ method, params, result }) =>
  new Validator({ $ref: `#/$defs/${nameOf(method)}`, $defs }, '2020-12').validate(params ?? result).errors;

it('sends only what ACP’s schema allows', async (t) => {
  const modes = { currentModeId: 'a', availableModes: [{ id: 'a' }, { id: 'b' }] };
  const agent = acpAgent(
    {
      'session/new': () => ({ sessionId: 's', modes, configOptions: [select('model', 'x', ['x', 'y'])] }),
      'session/prompt': (_params, { ask }) => ask({ toolCallId: 'c' }),
    },
    { promptCapabilities: { image: true, audio: true, embeddedContext: true }, sessionCapabilities: { list: {} } },
  );
  const { client, store, decide } = chatWith(t, agent);
  const asks = () => until(store, ({ waiting }) => waiting.length);
  const types = ['image/png', 'audio/wav', 'application/pdf', 'text/plain'];
  const files = types.map((mediaType) => ({ mediaType, url: `data:${mediaType};base64,aGk=` }));
  client.options.model = 'y';
  store.apply({ type: 'state-snapshot', state: { acp: { settings: [{ id: 'mode', value: 'b' }] } } });
  void client.send('See', { files: [...files, { mediaType: 'image/png', url: 'https://files.test/a.png' }] });
  await asks();
  await decide({ approved: true });
  agent.sockets[0].close();
  void client.send('Again');
  await asks();
  client.stop();
  await new AgentThreads(agent.options, memory(), persistScopeOf(agent.options)).load('s');

  assert.equal(
    [...new Set(agent.methods())].join(' '),
    'initialize new set_mode set_config_option prompt load cancel list',
  );
  assert.deepEqual(agent.heard.flatMap(faultsIn), []);
  assert.notDeepEqual(faultsIn({ method: 'session/new', params: { cwd: '/' } }), []);
});
