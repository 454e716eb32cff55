// One surface: the agent's components and data, and what the user has entered over that data.
import { asRecord, asRecords, asString, copyJson, type Json, type JsonObject, sameJson } from '../../toolkit/core.js';
import { asId } from '../../toolkit/history.js';
import { absolutePath, DataModel, isWithin } from './data-model.js';
import { type Operation, startsWith } from './operations.js';

/** One value from the user. */
export type Entry = {
  /** Where it goes in the data. For a field that is bound to nothing, it is a name that starts with `#`. */
  path: string;
  value: Json;
  /** The template item that its field is in. */
  scope: string;
  /** The agent's value that it replaced. */
  base?: Json;
  /** The id of the latest user message at the time. */
  turn?: string;
  isSecret?: boolean;
};

const isEntry = ({ path, value, scope }: JsonObject): boolean =>
  typeof path === 'string' && typeof scope === 'string' && value !== undefined;

export class Surface {
  components = new Map<string, JsonObject>();
  readonly entries: Map<string, Entry>;
  #data = new DataModel();
  #applied: Operation[] = [];
  /** How many operations the entries have been compared with, also before a reload. */
  #seen: number;

  /** `saved` is what `save` gave. */
  constructor(
    readonly id: string,
    saved: JsonObject = {},
  ) {
    this.entries = new Map(
      (asRecords(saved.entries).filter(isEntry) as Entry[]).map((entry) => [entry.path, { ...entry }]),
    );
    this.#seen = Number(saved.seen) || 0;
  }

  /** Takes all of the surface's operations, as they are now. Says whether what `save` gives may have changed. */
  update(operations: Operation[], turn?: string): boolean {
    if (!startsWith(operations, this.#applied))
      [this.components, this.#data, this.#applied] = [new Map(), new DataModel(), []];
    const added = operations.slice(this.#applied.length);
    if (!added.length) return false;
    const hadEntries = this.entries.size > 0;
    for (const operation of added) this.#apply(operation);
    this.#dropOverwritten(operations.slice(this.#seen), turn);
    this.#applied = operations;
    this.#seen = operations.length;
    return hadEntries;
  }

  enter(entry: Omit<Entry, 'base'>): void {
    this.entries.set(entry.path, { ...entry, base: copyJson(this.#data.get(entry.path)) });
  }

  /** The agent's data with the user's entries in it. */
  currentData(): DataModel {
    const data = new DataModel(this.#data.root);
    for (const { path, value, scope } of this.entries.values()) {
      // An entry must not bring back an item that the agent removed.
      if (path.startsWith('/') && this.#data.get(scope) !== undefined) data.set(path, value);
    }
    return data;
  }

  /** What to store. A password is left out. */
  save(): JsonObject[] {
    const entries = [...this.entries.values()].filter(({ isSecret }) => !isSecret);
    return entries.length ? [copyJson({ surfaceId: this.id, seen: this.#seen, entries })] : [];
  }

  #apply(operation: Operation): void {
    for (const component of asRecords(asRecord(operation.updateComponents).components))
      this.components.set(asId(component.id) ?? '', component);
    const path = pathWrittenBy(operation);
    if (path !== undefined) this.#data.set(path, asRecord(operation.updateDataModel).value);
  }

  /**
   * Snapshots repeat the initial data, and may bring it after the user has begun to type. So an entry gives way only
   * if the agent changes the value under it, or writes there anew in answer to a later message.
   */
  #dropOverwritten(unseen: Operation[], turn?: string): void {
    const written = unseen.flatMap((operation) => pathWrittenBy(operation) ?? []);
    for (const entry of this.entries.values()) {
      const value = this.#data.get(entry.path);
      const isChanged = value !== undefined && entry.base !== undefined && !sameJson(value, entry.base);
      const isAnswered = entry.turn !== turn && written.some((path) => isWithin(entry.path, path));
      if (isChanged || isAnswered) this.entries.delete(entry.path);
      else entry.base ??= copyJson(value);
    }
  }
}

function pathWrittenBy({ updateDataModel }: Operation): string | undefined {
  return updateDataModel ? absolutePath(asString(asRecord(updateDataModel).path) ?? '') : undefined;
}
