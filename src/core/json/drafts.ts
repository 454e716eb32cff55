// Knows which documents a patch may still change in place.
import type { Json } from './json.js';

/** A document that nobody has been given since it was first patched. */
export interface Draft {
  /** The objects in it that nothing else refers to. */
  own: WeakSet<object>;
  /** What it was made from. */
  base: Json;
  patches: Json[];
  /** The most entries that one of its objects has had to have copied. */
  width: number;
  /** Applies one of its patches once more. */
  again: (document: Json, patch: Json) => Json;
  read?: () => Json;
}

/** Up to this many entries, an object costs so little to copy again that its document is shared at once. */
const CHEAP_WIDTH = 256;

export const drafts = new WeakMap<object, Draft>();

/** Whoever hands out or keeps a document that may have been patched calls this first. It then never changes. */
export function share<T>(document: T): T {
  drafts.delete(document as object);
  return document;
}

/** The document as it is now, for a reader who may never come. Patches can go on in place until one does. */
export function shareLater(document: Json): () => Json {
  const draft = drafts.get(document as object);
  if (!draft || draft.width < CHEAP_WIDTH) return (share(document), () => document);
  const { base, patches, again } = draft;
  const { length } = patches;
  let value: Json | undefined;
  return (draft.read ??= () =>
    (value ??= share(patches.length > length ? patches.slice(0, length).reduce(again, base) : document)));
}
