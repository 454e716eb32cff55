import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Rolldown } from 'vite';

const SOURCE = resolve('src').replaceAll('\\', '/');

/** Changes with anything that a build is made from. */
function buildId(): string {
  const inputs = ['src', 'scripts']
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  const hash = createHash('sha256');
  for (const file of [...inputs.sort(), 'vite.config.ts', 'package-lock.json']) hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 8);
}

/** The name of one of our own files of the lazy entry: what they all start with, and its number. */
export const NUMBERED_FILE = /^(extras\/[\da-f]{8}-)(\d+)\.js$/;

/**
 * Names the lazy entry's files. Ours are numbered, because a page fetches the names of about a hundred. Other libraries'
 * files keep a hash of their content, so that both script entries share them.
 */
export function lazyChunkNames(): (chunk: Rolldown.PreRenderedChunk) => string {
  let id: string | undefined;
  let count = 0;
  return ({ moduleIds }) =>
    moduleIds.some((module) => module.startsWith(SOURCE))
      ? `extras/${(id ??= buildId())}-${count++}.js`
      : 'extras/[name]-[hash].js';
}
