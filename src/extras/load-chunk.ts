// The bundle's build sends every import of a file in `extras/` through here. See `scripts/retry-chunks.ts`.
import { loadOnce } from '../core/extras.js';

/** A chunk has no imports of its own. It is a function that asks for its dependencies and gives its exports. */
interface Chunk {
  default: (load: typeof loadChunk) => Promise<unknown>;
}

const chunks = new Map<string, () => Promise<unknown>>();

/** `path` is relative to the bundle. `importChunk` names the same file in the way that a host's bundler can follow. */
export function loadChunk(path: string, importChunk: () => Promise<Chunk>): Promise<unknown> {
  // It may be a dependency that fails, and then this file need not be fetched again.
  let chunk: Chunk | undefined;
  const load =
    chunks.get(path) ??
    loadOnce(async (failures) => {
      chunk ??= await importChunk().catch((thrown: unknown) => {
        if (!failures) throw thrown;
        // Many browsers remember that a URL failed for as long as the page lives.
        const url = `${path}?retry=${failures}`;
        return import(/* @vite-ignore */ url) as Promise<Chunk>;
      });
      return chunk.default(loadChunk);
    });
  chunks.set(path, load);
  return load();
}
