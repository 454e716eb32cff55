import { isLoader, load, type Loadable, type Loader, peek, prefetch } from '../../core/registry/loadable.js';

/** A loader that calls another and counts its failures. */
interface Counter {
  loader: Loader<unknown>;
  failures: number;
}

const counters = new WeakMap<Loader<unknown>, Counter>();

/** One view's need of something that loads. Unlike `hasFailed`, it ignores failures from before it first asked. */
export class LoadRequest {
  /** Whether the last `get` gave nothing because a load failed. */
  hasFailed = false;
  #first?: Counter;

  /** As `prefetch`: call it on every draw. */
  get<T>(loadable: Loadable<T> | undefined): T | undefined {
    const value = peek(loadable);
    this.hasFailed = false;
    if (value || !isLoader(loadable)) return value;
    const counter: Counter = counters.get(loadable) ?? {
      failures: 0,
      loader: () =>
        load(loadable).catch((thrown: unknown) => {
          counter.failures++;
          throw thrown;
        }),
    };
    counters.set(loadable, counter);
    if (this.#first?.loader !== counter.loader) this.#first = { ...counter };
    prefetch(counter.loader);
    this.hasFailed = counter.failures > this.#first.failures;
    return undefined;
  }
}
