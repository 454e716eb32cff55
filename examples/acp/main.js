// node examples/acp/main.js [--cwd FOLDER] [--port PORT] COMMAND [ARGUMENTS...]
import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { DIST } from './page.js';
import { startRelay } from './relay.js';

const USAGE = 'Usage: node examples/acp/main.js [--cwd FOLDER] [--port PORT] COMMAND [ARGUMENTS...]';

/** Options come first. All from the command on belongs to the agent. */
function readArguments(args) {
  const options = { cwd: { type: 'string', default: '.' }, port: { type: 'string', default: '0' } };
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const start = tokens.find(({ kind }) => kind === 'positional')?.index;
  if (start === undefined) throw new Error(USAGE);
  const { values } = parseArgs({ args: args.slice(0, start), options });
  const cwd = resolve(values.cwd);
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`There is no folder ${cwd}.`);
  const [program, ...rest] = args.slice(start);
  // The agent starts in its own folder, where a relative path would mean another file.
  return { command: [/[\\/]/.test(program) ? resolve(program) : program, ...rest], cwd, port: Number(values.port) };
}

try {
  const settings = readArguments(process.argv.slice(2));
  if (!existsSync(DIST)) throw new Error('Build the library first, with "npm run build".');
  const relay = await startRelay(settings);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => relay.close());
  console.log(`The agent works in ${settings.cwd}. Open this address, and share it with nobody:\n${relay.url}`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
