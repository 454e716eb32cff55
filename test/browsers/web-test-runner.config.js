// The element tests in the engine that `ENGINE` names.
import base from '../../web-test-runner.config.js';
import { startEngine } from './support/engine.js';

const name = process.env.ENGINE;
let engine;
let active;

const launcher = {
  name,
  type: 'engine',
  async startSession(id, url) {
    active = { id, url };
    engine ??= await startEngine(name);
    await engine.setViewport({ width: 800, height: 600 });
    await engine.goto(url);
  },
  async stopSession() {
    await engine?.goto('about:blank');
    active = undefined;
    return {};
  },
  isActive: (id) => active?.id === id,
  getBrowserUrl: () => active?.url,
  stop: async () => engine?.close(),
};

const COMMANDS = {
  'engine-keys': ({ type, press, ...held }) =>
    type ? engine.type(type) : press ? engine.press(press) : engine.keys(Object.entries(held)),
  'engine-mouse': ({ type, position }) =>
    type === 'click' ? engine.click(position) : engine.mouse([[type, position]]),
  'engine-viewport': (size) => engine.setViewport(size),
};

const STAND_IN = '/test/browsers/support/commands.js';

const commands = {
  name: 'engine-commands',
  resolveImport: ({ source, context }) =>
    source === '@web/test-runner-commands' && context.path !== STAND_IN ? STAND_IN : undefined,
  async executeCommand({ command, payload }) {
    if (!COMMANDS[command]) return undefined;
    await COMMANDS[command](payload);
    return true;
  },
};

export default {
  ...base,
  browsers: [launcher],
  plugins: [...base.plugins, commands],
  browserStartTimeout: 120_000,
  testsStartTimeout: 60_000,
  testsFinishTimeout: 300_000,
};
