import { describeThrown, Failure, ownError } from '../errors.js';
import { load, type Loadable, peek } from './loadable.js';
import { lookup, type Services } from './registry.js';

/** Wraps each wait of a run, so that silence can be noticed. */
export type Watch = <T>(waiting: Promise<T>) => Promise<T>;

/**
 * As `load`, for a part that a run needs. It rejects with a `Failure` if that is not registered or cannot be loaded.
 * With `watch`, a load that hangs counts as a stall, like a request that does.
 */
export async function loadPart<T>(name: string, part: Loadable<T> | undefined, watch?: Watch): Promise<T> {
  if (watch) return peek(part) ?? watch(loadPart(name, part));
  try {
    if (part) return await load(part);
    throw new Error('It is not registered.');
  } catch (thrown) {
    throw new Failure(ownError('load_failed', { detail: `${name}: ${describeThrown(thrown)}` }));
  }
}

export const loadService = <N extends keyof Services>(name: N, watch?: Watch): Promise<Services[N]> =>
  loadPart(name, lookup('services', name), watch);
