import type { Plugin } from 'vite';

/** What the compiler makes of `@property(options)` or `@state()`. */
const DECORATION = /_decorate\(\[(property|state)\(([^]*?)\)\], (\w+)\.prototype, ("\w+"), (?:void 0|null)\);/g;

/** Declares properties with the call that Lit's decorators make, so that no page fetches those or the compiler's helper. */
export function inlineDecorators(): Plugin {
  const declare = (_: string, decorator: string, options: string, element: string, name: string): string =>
    `${element}.createProperty(${name}, ${decorator === 'state' ? '{ state: true }' : options});`;
  return {
    name: 'inline-decorators',
    apply: 'build',
    transform: {
      filter: { id: /\.ts$/, code: '_decorate(' },
      // No line moves, so source maps hold.
      handler: (code) => ({ code: code.replace(DECORATION, declare), map: null }),
    },
  };
}
