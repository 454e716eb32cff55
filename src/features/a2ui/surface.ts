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
  /** What the agent had at `anchorOf`. */
  base?: Json;
  /** The id of the latest user message at the time. */
  turn?: string;
  isSecret?: boolean;
};

const isEntry = ({ path, value, scope }: JsonObject): boolean =>
  typeof path === 'string' && typeof scope === 'string' && value !== undefined;

/** A value in a list belongs to its item, and must not pass to another that takes the item's place. */
const anchorOf = ({ path, scope }: Entry): string => (scope && isWithin(path, scope) ? scope : path);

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

  /** Whether the agent has asked for all of the data with each request. */
  get sendsData(): boolean {
    return this.#applied.some(({ createSurface }) => asRecord(createSurface).sendDataModel === true);
  }

  /** Takes all of the surface's operations, as they are now. Says whether what `save` gives may have changed. */
  update(operations: Operation[], turn?: string): boolean {
    const known = this.#applied;
    if (!startsWith(operations, known)) [this.components, this.#data, this.#applied] = [new Map(), new DataModel(), []];
    const added = operations.slice(this.#applied.length);
    if (!added.length) return false;
    const hadEntries = this.entries.size > 0;
    for (const operation of added) this.#apply(operation);
    // A snapshot replaces operations where they stand. After a reload, only their number is known.
    const isUnseen = (operation: Operation, index: number): boolean =>
      known.length ? !sameJson(operation, known[index]) : index >= this.#seen;
    if (hadEntries) this.#dropOverwritten(operations.filter(isUnseen), turn);
    this.#applied = operations;
    this.#seen = operations.length;
    return hadEntries;
  }

  enter(entry: Omit<Entry, 'base'>): void {
    this.entries.set(entry.path, { ...entry, base: copyJson(this.#data.get(anchorOf(entry))) });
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
   * to a write that changes what is under it, or that answers a later message.
   */
  #dropOverwritten(unseen: Operation[], turn?: string): void {
    const written = unseen.flatMap((operation) => pathWrittenBy(operation) ?? []);
    for (const entry of this.entries.values()) {
      const value = this.#data.get(anchorOf(entry));
      const isWritten = written.some((path) => isWithin(entry.path, path) || isWithin(path, entry.path));
      const isChanged = value !== undefined && entry.base !== undefined && !sameJson(value, entry.base);
      if (isWritten && (isChanged || entry.turn !== turn)) this.entries.delete(entry.path);
      else if (value !== undefined) entry.base = copyJson(value);
    }
  }
}

function pathWrittenBy({ updateDataModel }: Operation): string | undefined {
  return updateDataModel ? absolutePath(asString(asRecord(updateDataModel).path) ?? '') : undefined;
}
