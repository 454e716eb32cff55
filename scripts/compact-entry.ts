import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { minify, type Output } from '@swc/core';
import type { Plugin, Rolldown } from 'vite';
import { NUMBERED_FILE } from './chunk-names.ts';
import { nameValues } from './name-values.ts';
import { renameVariables } from './rename-variables.ts';
import { reorderStatements } from './reorder-statements.ts';
import { withSharedKeys } from './share-keys.ts';
import { unlessDraft } from './unless-draft.ts';

const SOURCE = resolve('src').replaceAll('\\', '/');

/** gzip looks back only 32 KB, so files that are alike compress better side by side. The search for an order starts here. */
const GROUPS = [
  /\.styles\.ts$/,
  /^core\//,
  /^ui\/strings\/locales\//,
  /^protocols\//,
  /^transports\//,
  /^client\//,
  /^session\//,
  /^features\/history\/(?!panel|strings)/,
  /^security\//,
  /^markdown\//,
  /^ui\//,
];

/** Importing one of these would bring it into the one file. */
const LOADED_ON_NEED =
  /(lazy|eager|autoload|early-strings|colouring|duplex-channel|client-link|frame-stream|lasting-socket|workflows\/subagents|shared\/reviews)\.ts$/;

/** Importing a module with no side effects gives it its place in the order, and does not bring it into the build. */
function importsByGroup(): string {
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => file.endsWith('.ts') && !LOADED_ON_NEED.test(file))
    .sort();
  return GROUPS.flatMap((group) => files.filter((file) => group.test(file)))
    .map((file) => `import '../${file}';`)
    .join('');
}

/** A file with fewer of our modules is too small to gain from a new order, or is mostly another library. */
const MIN_MODULES = 10;

const countOurs = ({ moduleIds }: Rolldown.RenderedChunk): number =>
  moduleIds.filter((id) => id.startsWith(SOURCE)).length;

const LIT_NOTICE =
  /\/\*\*\s+\* @license\s+\* Copyright (\d+) Google LLC\s+\* SPDX-License-Identifier: BSD-3-Clause\s+\*\//g;

/** Each of Lit's files repeats its notice. The entry, without which no chunk runs, keeps one for each year. No line moves. */
function withoutRepeatedNotices(code: string, isEntry: boolean): string {
  const years = new Set<string>();
  return code.replace(LIT_NOTICE, (notice, year: string) => {
    const isKept = isEntry && !years.has(year);
    years.add(year);
    return isKept ? notice : notice.replace(/.+/g, '');
  });
}

/** SWC inlines more than the bundler's own minifier, which runs last, and which shortens names and joins statements. */
const compress = (code: string): Promise<Output> =>
  minify(code, {
    module: true,
    ecma: 2022,
    compress: { passes: 3, sequences: false, join_vars: false },
    mangle: false,
    sourceMap: true,
    format: { comments: 'some' },
  });

/** Makes our own files smaller once they are gzipped. Each step is a plugin, so that the bundler joins their maps. */
export function compactEntry(): Plugin[] {
  return [
    {
      name: 'compact-entry',
      apply: unlessDraft,
      transform: {
        filter: { id: /\/src\/entries\/bundle\.ts$/ },
        handler: (code) => ({ code: importsByGroup() + code, map: { mappings: '' } }),
      },
      renderChunk: {
        order: 'post',
        handler: (code, chunk) =>
          countOurs(chunk)
            ? compress(withoutRepeatedNotices(chunk.isEntry ? withSharedKeys(code) : code, chunk.isEntry))
            : null,
      },
    },
    {
      name: 'name-values',
      apply: unlessDraft,
      renderChunk: {
        order: 'post',
        handler: (code, chunk) => (chunk.fileName === 'agent-ui-elements.js' ? nameValues(code) : null),
      },
    },
    {
      name: 'reorder-statements',
      apply: unlessDraft,
      renderChunk: {
        order: 'post',
        handler: (code, chunk) => (countOurs(chunk) >= MIN_MODULES ? reorderStatements(code) : null),
      },
    },
    {
      name: 'rename-variables',
      apply: unlessDraft,
      // The minifier has run by now. A file that is named by its hash must stay as it was hashed.
      generateBundle(_options, bundle) {
        for (const file of Object.values(bundle))
          if (file.type === 'chunk' && (file.isEntry || NUMBERED_FILE.test(file.fileName)))
            file.code = renameVariables(file.code);
      },
    },
  ];
}
