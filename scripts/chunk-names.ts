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

type Naming = (chunk: Rolldown.PreRenderedChunk) => string;

/** Our own files get the build's id. Other libraries' files keep a hash of their content, so that both script entries share them. */
function chunkNames(nameOfOurs: (id: string) => string): Naming {
  let id: string | undefined;
  return ({ moduleIds }) =>
    moduleIds.some((module) => module.startsWith(SOURCE)) ? nameOfOurs((id ??= buildId())) : 'extras/[name]-[hash].js';
}

/** One id for all compresses to nothing in the one file, where a hash for each would not. */
export const oneFileChunkNames = (): Naming => chunkNames((id) => `extras/[name]-${id}.js`);

/** The lazy entry's are numbered, because a page fetches the names of about a hundred. */
export function lazyChunkNames(): Naming {
  let count = 0;
  return chunkNames((id) => `extras/${id}-${count++}.js`);
}
