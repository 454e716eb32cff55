import { notifyChange } from './changes.js';

/** Usually `() => import('./file.js')`. The value is the module's default export, or else the module itself. */
export type Loader<T> = () => Promise<T | { default: T }>;
/** A value, or the way to load it. A function is always a loader, so a value is never one. */
export type Loadable<T> = T | Loader<T>;

interface LoadState {
  value?: unknown;
  loading?: Promise<unknown>;
  failures: number;
  /** Set from a failure until a background load may be tried again. */
  pause?: ReturnType<typeof setTimeout>;
}

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 60_000;
/** A load that takes longer counts as failed. The file goes on arriving, and the next attempt waits for it again. */
const TIMEOUT_MS = 20_000;

const states = new WeakMap<Loader<unknown>, LoadState>();

export const isLoader = (loadable: unknown): loadable is Loader<unknown> => typeof loadable === 'function';

/** The value, if it is there. This starts no load. */
export function peek<T>(loadable: Loadable<T> | undefined): T | undefined {
  return (isLoader(loadable) ? states.get(loadable)?.value : loadable) as T | undefined;
}

/** Whether it is missing because a load failed. That stays so while it is tried again. */
export function hasFailed(loadable: unknown): boolean {
  return isLoader(loadable) && Boolean(states.get(loadable)?.failures);
}

/** Gives the value. Callers share one load, and after a failure the next call tries again. */
export async function load<T>(loadable: Loadable<T>): Promise<T> {
  if (!isLoader(loadable)) return loadable as T;
  const state = states.get(loadable) ?? { failures: 0 };
  states.set(loadable, state);
  return (state.loading ??= attempt(loadable, state)) as Promise<T>;
}

/**
 * The value if it is there, and otherwise it starts a load. Call it on every draw: a change is announced when the load
 * ends, and again when the pause after a failure ends, so a load is tried again for as long as something needs it.
 */
export function prefetch<T>(loadable: Loadable<T> | undefined): T | undefined {
  if (isLoader(loadable)) {
    const { loading, pause } = states.get(loadable) ?? {};
    if (!loading && !pause) load(loadable).catch(console.warn);
  }
  return peek(loadable);
}

async function attempt(loader: Loader<unknown>, state: LoadState): Promise<unknown> {
  clearTimeout(state.pause);
  state.pause = undefined;
  let timeout: ReturnType<typeof setTimeout> | undefined;
  try {
    const module = await new Promise((resolve, reject) => {
      timeout = setTimeout(() => reject(new Error('The load timed out.')), TIMEOUT_MS);
      // A loader that throws at once must not end this before `loading` is set.
      Promise.resolve().then(loader).then(resolve, reject);
    });
    if (Object(module) !== module) throw new TypeError(`${loader.name} must load an object.`);
    state.value = (module as { default?: unknown }).default ?? module;
    state.failures = 0;
    return state.value;
  } catch (thrown) {
    const resume = (): void => {
      state.pause = undefined;
      notifyChange();
    };
    state.pause = setTimeout(resume, Math.min(FIRST_PAUSE_MS * 2 ** state.failures++, LONGEST_PAUSE_MS));
    state.loading = undefined;
    throw thrown;
  } finally {
    clearTimeout(timeout);
    notifyChange();
  }
}
