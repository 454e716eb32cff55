// The types of `agent-ui-elements/svelte`: the main entry, and every element for Svelte's templates.
import type { HTMLAttributes } from 'svelte/elements';
import type { AgentDomEvents, ElementProps } from '../dist/lib/entries/index.js';
import type { Elements } from './elements.js';

export * from '../dist/lib/entries/index.js';

type Kebab<S> = S extends `${infer Head}${infer Tail}`
  ? `${Head extends Lowercase<Head> ? '' : '-'}${Lowercase<Head>}${Kebab<Tail>}`
  : S;

/** Text and numbers may be written as attributes too. A flag may only be present: Svelte would write `false` as text. */
type Attributes<P> = {
  [K in keyof P as Kebab<K> extends K ? never : NonNullable<P[K]> extends object ? never : Kebab<K>]?: NonNullable<
    P[K]
  > extends boolean
    ? true | ''
    : P[K] | `${Extract<P[K], number>}`;
};

type Handlers = { [T in keyof AgentDomEvents as `on${T}` | `on:${T}`]?: (event: AgentDomEvents[T]) => void };

type Tag<E extends HTMLElement> = Omit<HTMLAttributes<E>, keyof ElementProps<E>> &
  ElementProps<E> &
  Attributes<ElementProps<E>> &
  Handlers;

type Tags = { [Name in keyof Elements]: Tag<Elements[Name]> };

declare module 'svelte/elements' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merged into Svelte's own map
  interface SvelteHTMLElements extends Tags {}
}
