/** A heavy, optional part that loads on first need. */
export interface Extra<T> {
  load(): Promise<T>;
  /** Set once it has loaded, so that later uses need not wait. */
  value?: T;
}

export interface ExtraRegistry<Extras> {
  /** Those that have been turned on. */
  extras: { [Name in keyof Extras]?: Extra<Extras[Name]> };
  useExtra: <Name extends keyof Extras>(name: Name, load: () => Promise<Extras[Name]>) => void;
}

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 16_000;

/**
 * Shares one load among all callers. After a failure the next call tries again, but first waits out a pause that
 * doubles each time, so that many calls make few requests.
 */
export function loadOnce<T>(load: (failures: number) => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  let pause: Promise<unknown> | undefined;
  let failures = 0;
  const attempt = async (): Promise<T> => {
    await pause;
    try {
      return await load(failures);
    } catch (thrown) {
      const length = Math.min(FIRST_PAUSE_MS * 2 ** failures++, LONGEST_PAUSE_MS);
      pause = new Promise((resolve) => setTimeout(resolve, length));
      loading = undefined;
      throw thrown;
    }
  };
  return () => (loading ??= attempt());
}

/** The place where one layer's extras plug in, so that the layer never imports them. */
export function createExtraRegistry<Extras>(): ExtraRegistry<Extras> {
  const extras: ExtraRegistry<Extras>['extras'] = {};
  return {
    extras,
    useExtra(name, load) {
      const extra: Extra<Extras[typeof name]> = { load: loadOnce(async () => (extra.value = await load())) };
      extras[name] = extra;
    },
  };
}
