import { notifyChange } from './changes.js';
import { isLoader, type Loadable } from './loadable.js';

/** Parts of the library that another part needs and does not import, by name. Each user declares its own here. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- filled by declaration merging
export interface Services {}

/** What can be registered: for each kind, the values by name. The layer that uses a kind declares it here. */
export interface Extensions {
  services: Services;
}

/** What a feature brings. Each thing is a value, or a function such as `() => import('./file.js')` that loads it. */
export type Feature = { [K in keyof Extensions]?: { [N in keyof Extensions[K]]?: Loadable<Extensions[K][N]> } };

type Entry<K extends keyof Extensions> = [name: string, value: Loadable<Extensions[K][keyof Extensions[K]]>];

const KINDS =
  'protocols elements toolViews dataViews a2uiComponents fenceViews artifactViews partViews composerControls messageActions panels strings services';

const fallbacks = new Set<Feature>();
const features = new Set<Feature>();
const tables = new Map<keyof Extensions, Map<string, unknown>>();

function check(feature: Feature): void {
  for (const [kind, values] of Object.entries(feature)) {
    if (!KINDS.split(' ').includes(kind)) throw new TypeError(`A feature has no "${kind}". It may have: ${KINDS}.`);
    for (const [name, value] of Object.entries(values ?? {})) {
      if (isLoader(value) ? value.length : value && typeof value !== 'object')
        throw new TypeError(`${kind}.${name} must be an object, or a function with no parameters that loads one.`);
    }
  }
}

function changed(): void {
  tables.clear();
  notifyChange();
}

/**
 * Adds a feature to every element and session, now and later, and returns the way to remove it. Of two things with one
 * name, the later wins. With `fallback`, a feature gives way to all others, as the library's own do.
 */
export function register(feature: Feature, { fallback = false } = {}): () => void {
  check(feature);
  const set = fallback ? fallbacks : features;
  if (!set.has(feature)) {
    set.add(feature);
    changed();
  }
  return () => void (set.delete(feature) && changed());
}

/** Everything of a kind, also what was overridden. What wins comes last. */
export function entriesOf<K extends keyof Extensions>(kind: K): Entry<K>[] {
  const entriesIn = (set: Set<Feature>): Entry<K>[] =>
    [...set].flatMap((feature) => Object.entries(feature[kind] ?? {}) as Entry<K>[]).filter(([, value]) => value);
  // A page that has both an eager and the lazy entry need not load what it has already.
  const loadersFirst = entriesIn(fallbacks).sort(([, a], [, b]) => +isLoader(b) - +isLoader(a));
  return [...loadersFirst, ...entriesIn(features)];
}

/** What is registered of a kind, by name. */
export function registered<K extends keyof Extensions>(kind: K): ReadonlyMap<string, Entry<K>[1]> {
  if (!tables.has(kind)) tables.set(kind, new Map(entriesOf(kind)));
  return tables.get(kind) as Map<string, Entry<K>[1]>;
}

/** What is registered under a name, as a value or a loader. `load` gives the value of either. */
export function lookup<K extends keyof Extensions, N extends keyof Extensions[K] & string>(
  kind: K,
  name: N,
): Loadable<Extensions[K][N]> | undefined {
  return registered(kind).get(name) as Loadable<Extensions[K][N]> | undefined;
}
