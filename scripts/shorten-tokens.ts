import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Plugin } from 'vite';

const SOURCE = resolve('src').replaceAll('\\', '/');
const PRIVATE_PROPERTY = /--_[\w-]*(\$\{)?/g;
/** The type of a panel tells its author to use this one. */
const KEPT = '--_panel-size';

/** Gives a function that replaces each private custom property of these sources with a short name. */
export function tokenShortener(sources: string[]): (code: string) => string {
  const names = [...new Set(sources.flatMap((source) => source.match(PRIVATE_PROPERTY) ?? []))].sort();
  const partial = names.find((name) => /[-_{]$/.test(name));
  if (partial) throw new Error(`Write each private custom property in full. The build cannot follow ${partial}.`);
  return (code) =>
    code.replace(PRIVATE_PROPERTY, (name) => (name === KEPT ? name : `--_${names.indexOf(name).toString(36)}`));
}

/** The custom properties that start with `--_` are the library's own, so the script entries need not spell them out. */
export function shortenTokens(): Plugin {
  const shorten = tokenShortener(
    readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.ts'))
      .map((file) => readFileSync(join(SOURCE, file), 'utf8')),
  );
  return {
    name: 'shorten-tokens',
    apply: 'build',
    transform: {
      filter: { id: `${SOURCE}/**/*.ts`, code: '--_' },
      // No line moves, so source maps hold.
      handler: (code) => ({ code: shorten(code), map: null }),
    },
  };
}
