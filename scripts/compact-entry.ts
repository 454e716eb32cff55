import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { minify } from '@swc/core';
import type { Plugin } from 'vite';

const SOURCE = resolve('src').replaceAll('\\', '/');

/** gzip looks back only 32 KB, so files that are alike compress better side by side. */
const GROUPS = [
  /\.styles\.ts$/,
  /^ui\/strings\/locales\//,
  /^core\//,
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
const LOADED_ON_NEED = /(lazy|eager|duplex-channel|client-link|frame-stream|lasting-socket)\.ts$/;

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

/** Makes the one file smaller once it is gzipped. SWC inlines more than the bundler's own minifier, which runs after it. */
export function compactEntry(): Plugin {
  return {
    name: 'compact-entry',
    apply: 'build',
    transform: {
      filter: { id: /\/src\/entries\/bundle\.ts$/ },
      handler: (code) => ({ code: importsByGroup() + code, map: { mappings: '' } }),
    },
    renderChunk: {
      order: 'post',
      handler: (code, { moduleIds }) =>
        moduleIds.some((id) => id.startsWith(SOURCE))
          ? minify(code, {
              module: true,
              ecma: 2022,
              compress: { passes: 3 },
              mangle: true,
              sourceMap: true,
              format: { comments: 'some' },
            })
          : null,
    },
  };
}
