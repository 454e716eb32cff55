// The script entries' build sends every import of a file in `extras/` through here. See `scripts/retry-chunks.ts`.

/** A chunk has no imports of its own. It is a function that asks for its dependencies and gives its exports. */
interface Chunk {
  default: (load: typeof loadChunk) => Promise<unknown>;
}

const chunks = new Map<string, { failures: number; file?: Chunk; exports?: Promise<unknown> }>();

const importUrl = (url: string): Promise<Chunk> => import(/* @vite-ignore */ url) as Promise<Chunk>;

/** `file` is a path from the entry, or a number. `importChunk` names it in the way that a host's bundler can follow. */
export function loadChunk(file: string | number, importChunk?: () => Promise<Chunk>): Promise<unknown> {
  const path = typeof file === 'string' ? file : `${loadChunk.prefix}${file}.js`;
  const state = chunks.get(path) ?? { failures: 0 };
  chunks.set(path, state);
  const attempt = async (): Promise<unknown> => {
    // It may be a dependency that failed, and then this file need not be fetched again.
    state.file ??= await (importChunk?.() ?? importUrl(path)).catch((thrown: unknown) => {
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

/** What the paths of numbered files start with. The build sets it. */
loadChunk.prefix = '';

/** Loads files side by side, and gives the exports of the first. */
loadChunk.all = async (...files: (string | number)[]): Promise<unknown> =>
  (await Promise.all(files.map((file) => loadChunk(file))))[0];
