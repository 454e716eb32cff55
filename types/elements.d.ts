import type * as Library from '../dist/lib/entries/index.js';

type Instance<T> = T extends new () => infer E ? E : never;
type OwnElement = Extract<Instance<(typeof Library)[keyof typeof Library]>, HTMLElement>;

/** This library's elements by tag. */
export type Elements = {
  [
    Tag in keyof HTMLElementTagNameMap as HTMLElementTagNameMap[Tag] extends OwnElement ? Tag : never
  ]: HTMLElementTagNameMap[Tag];
};
