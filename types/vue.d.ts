// The types of `agent-ui-elements/vue`: the main entry, and every element for Vue's templates.
import type { HTMLAttributes, PublicProps } from 'vue';
import type { ElementProps, EventProps } from '../dist/lib/entries/index.js';
import type { Elements } from './elements.js';

export * from '../dist/lib/entries/index.js';

type Tag<E> = new () => E & {
  $props: Omit<HTMLAttributes, keyof ElementProps<E>> & PublicProps & ElementProps<E> & EventProps & { slot?: string };
};

type Tags = { [Name in keyof Elements]: Tag<Elements[Name]> };

declare module 'vue' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merged into Vue's own map
  interface GlobalComponents extends Tags {}
}
