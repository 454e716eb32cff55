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

/**
 * Names the lazy entry's files. Ours share one id, because a page fetches the names of about a hundred, and a hash for
 * each would not compress. Other libraries' files keep their own, so that both script entries share them.
 */
export function lazyChunkNames(): (chunk: Rolldown.PreRenderedChunk) => string {
  let id: string | undefined;
  return ({ moduleIds }) =>
    `extras/[name]-${moduleIds.some((module) => module.startsWith(SOURCE)) ? (id ??= buildId()) : '[hash]'}.js`;
}
