import type { Loadable } from '../../core/registry/loadable.js';
import { entriesOf } from '../../core/registry/registry.js';
import type { Fence } from './fence.js';
import type { View } from './view.js';

/** A fenced code block, as a registered view gets it. */
export interface ShownFence extends Fence {
  /** The `pre` with the block's code, which stays up to date. It shows only if the view puts it in its template. */
  source: HTMLElement;
}

declare module '../../core/registry/registry.js' {
  interface Extensions {
    /** By the language of a code fence, in any letter case. */
    fenceViews: Record<string, View<ShownFence>>;
  }
}

/** The last value whose name is this one in lower case. */
export function findIgnoringCase<T>(entries: Iterable<[string, T]>, name: string): T | undefined {
  return [...entries].findLast(([other]) => other.toLowerCase() === name)?.[1];
}

export const fenceViewFor = (language: string): Loadable<View<ShownFence>> | undefined =>
  findIgnoringCase(entriesOf('fenceViews'), language);
