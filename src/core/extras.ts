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

/** The place where one layer's extras plug in, so that the layer never imports them. */
export function createExtraRegistry<Extras>(): ExtraRegistry<Extras> {
  const extras: ExtraRegistry<Extras>['extras'] = {};
  return {
    extras,
    useExtra(name, load) {
      let loading: ReturnType<typeof load> | undefined;
      const extra: Extra<Extras[typeof name]> = {
        load: () => (loading ??= load().then((value) => (extra.value = value))),
      };
      extras[name] = extra;
    },
  };
}
