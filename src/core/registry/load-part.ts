import { describeThrown, Failure, ownError } from '../errors.js';
import { load, type Loadable } from './loadable.js';
import { lookup, type Services } from './registry.js';

/** As `load`, for a part that a run needs. It rejects with a `Failure` if that is not registered or cannot be loaded. */
export async function loadPart<T>(name: string, part: Loadable<T> | undefined): Promise<T> {
  try {
    if (part) return await load(part);
    throw new Error('It is not registered.');
  } catch (thrown) {
    throw new Failure(ownError('load_failed', { detail: `${name}: ${describeThrown(thrown)}` }));
  }
}

export const loadService = <N extends keyof Services>(name: N): Promise<Services[N]> =>
  loadPart(name, lookup('services', name));
