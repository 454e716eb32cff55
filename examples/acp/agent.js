// One process of the agent for one socket. Each message on the socket is one line of its input or output.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

/** How long an agent has to save its session and exit. */
const GRACE_MS = 2_000;
const HAS_GROUPS = process.platform !== 'win32';
/** How long one process's start may hold up the next. */
const START_MS = 10_000;

let lastStart = Promise.resolve();

/**
 * Resolves when the process has ended, which it does when the socket closes. Processes start one after another,
 * since two that set up an agent's database at once can fail.
 */
export async function runAgent(socket, command, cwd) {
  socket.on('error', () => socket.terminate()).pause();
  const before = lastStart;
  let onStarted;
  lastStart = new Promise((resolve) => (onStarted = resolve));
  await before;
  setTimeout(onStarted, START_MS).unref();
  if (socket.readyState === socket.OPEN) await run(socket, command, cwd, onStarted);
  onStarted();
}

function run(socket, [program, ...args], cwd, onStarted) {
  // In a group of its own, so that the commands it runs can be stopped with it.
  const child = spawn(program, args, { cwd, stdio: ['pipe', 'pipe', 'inherit'], detached: HAS_GROUPS });
  const kill = (signal) => {
    try {
      if (child.pid) process.kill(HAS_GROUPS ? -child.pid : child.pid, signal);
    } catch {
      // It has ended already.
    }
  };
  const killNow = () => kill('SIGKILL');
  process.once('exit', killNow);

  // Some agents print notices between their messages.
  createInterface({ input: child.stdout }).on('line', (line) => {
    if (!line.startsWith('{')) return console.error(line);
    onStarted();
    socket.send(line);
  });
  // In JSON, a line break can only be white space.
  socket.on('message', (message) => child.stdin.write(`${String(message).replace(/[\r\n]/g, ' ')}\n`));
  // The process's end follows, and closes the socket.
  child.stdin.on('error', () => undefined);
  socket.resume();

  child.on('error', ({ message }) => {
    const error = { code: -32603, message: `The agent could not be started: ${message}` };
    console.error(error.message);
    socket.send(JSON.stringify({ jsonrpc: '2.0', id: null, error }));
  });
  let timer;
  const stop = () => {
    child.stdin.end();
    kill('SIGTERM');
    timer = setTimeout(killNow, GRACE_MS);
  };
  socket.once('close', stop);
  child.on('exit', killNow);

  return new Promise((resolve) => {
    child.on('close', () => {
      clearTimeout(timer);
      process.off('exit', killNow);
      socket.off('close', stop).close(1011, 'The agent has exited.');
      resolve();
    });
  });
}
