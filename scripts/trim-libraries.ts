import type { Plugin } from 'vite';

/** For each file of a library, what we never use and a bundler must keep. */
const UNUSED: [file: RegExp, ...code: RegExp[]][] = [
  // `fitsFormat` has its own check of this format.
  [/\/@cfworker\/json-schema\/dist\/esm\/format\.js$/, /^ +url: .*/m],
  // The helper that this notice is for is not in the build.
  [/\/dompurify\/dist\/purify\.es\.mjs$/, /\/\*! regenerator-runtime .*?\*\//],
  // The hooks of the polyfills for browsers without Web Components.
  [
    /\/lit-html\/lit-html\.js$/,
    /,\w+=\w+\.litHtmlPolyfillSupport(?=;)/,
    /(?<=;)\w+\?\.\(\w+,\w+\),(?=\(\w+\.litHtmlVersions)/,
  ],
  [/\/lit-element\/lit-element\.js$/, /const \w+=\w+\.litElementPolyfillSupport;[^;]*;/],
];

/** Leaves those parts out. The build fails if a new version of the library no longer has one. */
export function trimLibraries(): Plugin {
  return {
    name: 'trim-libraries',
    apply: 'build',
    transform: {
      filter: { id: UNUSED.map(([file]) => file) },
      handler(code, id) {
        const [, ...patterns] = UNUSED.find(([file]) => file.test(id)) ?? [];
        for (const pattern of patterns) {
          if (!pattern?.test(code)) return this.error(`${id} has nothing that matches ${pattern}.`);
          // No line moves, so source maps hold.
          code = code.replace(pattern, (found) => found.replace(/.+/g, ''));
        }
        return { code, map: null };
      },
    },
  };
}
