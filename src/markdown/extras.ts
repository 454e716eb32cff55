import { createExtraRegistry, type Extra } from '../core/extras.js';

/** A stretch of a line of code. `kind` is empty for plain text, or names a colour. */
export interface CodeToken {
  text: string;
  kind: string;
}

/** Colours lines, given the state that the line before them left. It may do only the first few. */
export type Highlighter = (lines: string[], state: unknown) => Promise<{ tokens: CodeToken[]; state: unknown }[]>;

export interface Drawing {
  /** A document that follows the colour scheme of the place where it shows. */
  svg: string;
  width: number;
  height: number;
}

/** What each heavy, optional part of Markdown provides. */
export interface Extras {
  /** Gives nothing for a language that it does not know. */
  highlight: (language: string) => Promise<Highlighter | undefined>;
  /** Gives a `math` element. Throws if the formula does not parse. */
  math: (tex: string, isDisplay: boolean) => Element;
  /** Rejects if the diagram does not parse. */
  mermaid: (source: string) => Promise<Drawing>;
}

export const { extras, useExtra } = createExtraRegistry<Extras>();

/** The elements that an extra's failure left undrawn. They are held weakly, since it may never load. */
const undrawn = new Map<Extra<unknown>, WeakRef<Element>[]>();
const retries = new WeakMap<Element, () => void>();

/** Loads an extra for an element. If that fails, `retry` is called once it has loaded for another. */
export async function loadFor<T>(extra: Extra<T>, element: Element, retry: () => void): Promise<T> {
  const waiting = undrawn.get(extra) ?? [];
  undrawn.set(extra, waiting);
  const value = await extra.load().catch((thrown: unknown) => {
    retries.set(element, retry);
    waiting.push(new WeakRef(element));
    throw thrown;
  });
  for (const other of waiting.splice(0)) retries.get(other.deref() as Element)?.();
  return value;
}
