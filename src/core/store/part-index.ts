import type { CallAddress } from '../events.js';
import { type Marker, type Part, requestOf } from '../transcript.js';
import { addToList, getOrCreate } from '../util/maps.js';
import { type CallEntry, type Entries, type Entry, isCall, type RequestEntry, viewOfPart } from './records.js';

export type PartOf<T extends Part['type']> = Entries[T]['part'];

/** The name under which the latest part of a type with an id is found. */
function addressOf(part: Part | Marker): string | undefined {
  if (!('id' in part)) return undefined;
  return part.type === 'data' ? `data:${JSON.stringify([part.name, part.id])}` : `${part.type}:${part.id}`;
}

/** Each agent has ids of its own. `parent` is the call that started a subagent. */
export const scoped = (id: string, parent: CallEntry | undefined): string => `${parent?.key} ${id}`;

/** Finds the parts of a conversation by id and by type, without a walk through its messages. */
export class PartIndex {
  /** The call whose subagent gave the event that is being applied. */
  parent?: CallEntry;
  /** Calls and questions that wait for the user. */
  readonly waiting = new Set<RequestEntry>();
  readonly #latest = new Map<string | undefined, Entry>();
  readonly #requests = new Map<string, RequestEntry>();
  readonly #byType = new Map<string, Entry[]>();
  readonly #views = new Map<string, readonly (Part | Marker)[]>();

  /** The latest part of a type with an id. A data part also has a name. The speaking agent's own calls come first. */
  find<T extends Part['type']>(type: T, id: string, name?: string): Entries[T] | undefined {
    const own = type === 'tool' && this.findOwnCall(id, this.parent);
    return (own || this.#latest.get(addressOf({ type, id, name } as Part))) as Entries[T] | undefined;
  }

  /** The latest call with this id that one agent made. Agents that work side by side may use the same ids. */
  findOwnCall(id: string, parent: CallEntry | undefined): CallEntry | undefined {
    return this.#latest.get(scoped(id, parent)) as CallEntry | undefined;
  }

  findCall({ toolCallId, back = 0 }: CallAddress): CallEntry | undefined {
    let call = this.find('tool', toolCallId);
    while (call && back-- > 0) call = call.previous;
    return call;
  }

  /** The latest call or question whose request has this id. */
  findRequest(id: string): RequestEntry | undefined {
    return this.#requests.get(id);
  }

  entriesOf<T extends Part['type']>(type: T): readonly Entries[T][] {
    return (this.#byType.get(type) ?? []) as Entries[T][];
  }

  /** The parts of a type as readers get them. It is the same array until one of them changes. */
  partsOf<T extends Part['type']>(type: T): readonly PartOf<T>[] {
    const viewOf = (entry: Entry): (Part | Marker)[] => (entry.hidden ? [] : [viewOfPart(entry)]);
    return getOrCreate(this.#views, type, () => this.entriesOf(type).flatMap(viewOf)) as PartOf<T>[];
  }

  protected indexPart(entry: Entry): void {
    const { type } = entry.part;
    const address = addressOf(entry.part);
    if (isCall(entry)) {
      entry.previous = this.findOwnCall(entry.part.id, entry.owner.parent);
      this.#latest.set(scoped(entry.part.id, entry.owner.parent), entry);
    }
    if (address) this.#latest.set(address, entry);
    addToList(this.#byType, type, entry);
    this.indexChange(entry);
  }

  protected indexChange(entry: Entry, previousRequestId?: string): void {
    this.#views.delete(entry.part.type);
    const request = requestOf(entry.part);
    if (!request) return;
    const asker = entry as RequestEntry;
    if (request.id !== previousRequestId) this.#requests.set(request.id, asker);
    this.waiting[asker.part.status === 'waiting_confirmation' ? 'add' : 'delete'](asker);
  }

  protected clearIndex(): void {
    for (const index of [this.#latest, this.#requests, this.#byType, this.#views, this.waiting]) index.clear();
  }
}
