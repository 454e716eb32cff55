// Runs the manual's servers as they stand, each in a process of its own.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { samplesIn } from '../support/samples.js';

/** Inside this folder, so that a server finds its packages. */
const SCRATCH = fileURLToPath(new URL('.cache/', import.meta.url));

/** All of a server's environment. Nothing in it leads off this machine. */
const ENVIRONMENT = {
  PORT: '0',
  MODEL: 'scripted',
  OPENAI_API_KEY: 'none',
  OPENAI_AGENTS_DISABLE_TRACING: '1',
  MASTRA_TELEMETRY_DISABLED: '1',
  LANGSMITH_TRACING: 'false',
  LOG_LEVEL: 'error',
  DO_NOT_TRACK: '1',
};

/** A sample of the manual, with each `[old, new]` of `changes` made in it. */
export function sample(page, heading, ...changes) {
  return changes.reduce(
    (source, [old, replacement]) => {
      assert.ok(source.includes(old), `${page} no longer has ${old}`);
      return source.replace(old, replacement);
    },
    samplesIn(`backends/${page}`, 'js', heading)[0],
  );
}

/** Writes `files` to a new folder and runs its `server.mjs`, which prints its address. */
export async function startServer(files, env) {
  mkdirSync(SCRATCH, { recursive: true });
  const cwd = mkdtempSync(SCRATCH);
  for (const [name, source] of Object.entries(files)) writeFileSync(join(cwd, name), source);
  // Node writes to a file at once, so whatever a server printed before it replied can be read after the reply.
  const log = openSync(join(cwd, 'log'), 'a');
  const child = spawn(process.execPath, ['server.mjs'], {
    cwd,
    env: { ...ENVIRONMENT, ...env },
    stdio: ['ignore', log, log],
  });
  closeSync(log);
  const exited = once(child, 'exit');
  const output = () => readFileSync(join(cwd, 'log'), 'utf8');
  const close = async () => {
    child.kill();
    await exited;
    rmSync(cwd, { recursive: true });
  };
  for (; child.exitCode === null; await delay(50)) {
    const [origin] = /^http:\/\/127\.0\.0\.1:\d+$/m.exec(output()) ?? [];
    if (origin) return { origin, output, close };
  }
  const printed = output();
  await close();
  throw new Error(`The server did not start:\n${printed}`);
}
