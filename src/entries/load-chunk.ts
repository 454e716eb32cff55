// The script entries' build sends every import of a file in `extras/` through here. See `scripts/retry-chunks.ts`.

/** A chunk has no imports of its own. It is a function that asks for its dependencies and gives its exports. */
interface Chunk {
  default: (load: typeof loadChunk) => Promise<unknown>;
}

const chunks = new Map<string, { failures: number; file?: Chunk; exports?: Promise<unknown> }>();

const importUrl = (url: string): Promise<Chunk> => import(/* @vite-ignore */ url) as Promise<Chunk>;

/** `path` is relative to the entry. `importChunk` names the same file in the way that a host's bundler can follow. */
export function loadChunk(path: string, importChunk = () => importUrl(path)): Promise<unknown> {
  const state = chunks.get(path) ?? { failures: 0 };
  chunks.set(path, state);
  const attempt = async (): Promise<unknown> => {
    // It may be a dependency that failed, and then this file need not be fetched again.
    state.file ??= await importChunk().catch((thrown: unknown) => {
      if (!state.failures++) throw thrown;
      // Many browsers remember that a URL failed for as long as the page lives.
      return importUrl(`${path}?retry=${state.failures}`);
    });
    return state.file.default(loadChunk);
  };
  return (state.exports ??= attempt().catch((thrown: unknown) => {
    state.exports = undefined;
    throw thrown;
  }));
}

/** Loads files side by side, and gives the exports of the first. */
loadChunk.all = async (...paths: string[]): Promise<unknown> => (await Promise.all(paths.map((path) => loadChunk(path))))[0];
