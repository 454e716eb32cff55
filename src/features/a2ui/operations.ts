// Sorts the A2UI messages of a conversation by surface. A later part may update a surface that an earlier one shows.
import {
  asRecord,
  asRecords,
  type DataPart,
  isRecord,
  type JsonObject,
  keyOf,
  type Message,
  type Part,
} from '../../toolkit/core.js';
import { asId } from '../../toolkit/history.js';

/** One message of the protocol, which has one of the fields in `KINDS`. */
export type Operation = JsonObject;
/** The operations of each surface, by its id. */
export type Surfaces = Map<string, Operation[]>;

const KINDS = ['createSurface', 'updateComponents', 'updateDataModel', 'deleteSurface'];

const kindOf = (operation: Operation): string | undefined => KINDS.find((kind) => isRecord(operation[kind]));

export const isA2ui = (part: Part): boolean => part.type === 'data' && /^a2ui(-surface)?$/.test(part.name);

/** Servers send one message, a list of them, or a list under a name. */
export function operationsIn({ data }: DataPart): Operation[] {
  const { a2ui_operations, operations, messages } = asRecord(data);
  return asRecords([a2ui_operations ?? operations ?? messages ?? data].flat()).filter(kindOf);
}

/** The surfaces that each part shows, by the part's key. */
function sortOperations(parts: readonly DataPart[]): Map<string | undefined, Surfaces> {
  const shown = new Map<string | undefined, Surfaces>();
  const homes = new Map<string, Surfaces>();
  for (const part of parts) {
    if (!isA2ui(part)) continue;
    const own: Surfaces = new Map();
    shown.set(keyOf(part), own);
    for (const operation of operationsIn(part)) {
      const kind = kindOf(operation) as string;
      const id = asId(asRecord(operation[kind]).surfaceId) ?? 'default';
      // Agents use an id again for a new answer. The earlier surface then stays as it was.
      const home = (kind !== 'createSurface' && homes.get(id)) || own;
      homes.set(id, home);
      if (kind === 'deleteSurface') {
        home.delete(id);
        homes.delete(id);
      } else if (!home.get(id)?.push(operation)) home.set(id, [operation]);
    }
  }
  return shown;
}

const sorted = new WeakMap<readonly DataPart[], ReturnType<typeof sortOperations>>();

/** The surfaces that one of these parts shows. */
export function surfacesOf(part: DataPart, parts: readonly DataPart[] = []): Surfaces {
  if (!sorted.has(parts)) sorted.set(parts, sortOperations(parts));
  return sorted.get(parts)?.get(keyOf(part)) ?? sortOperations([{ ...part, name: 'a2ui' }]).get(undefined) ?? new Map();
}

/** Whether no other A2UI part comes between the user's message and this one. */
export function isFirstInTurn(part: DataPart, messages: readonly Message[]): boolean {
  let hasEarlier = false;
  for (const { role, parts } of messages) {
    if (role === 'user') hasEarlier = false;
    const first: Part | undefined = hasEarlier ? undefined : parts.find(isA2ui);
    if (first && keyOf(first) === keyOf(part)) return true;
    hasEarlier ||= Boolean(first);
  }
  return false;
}

export const startsWith = (operations: Operation[], first: Operation[]): boolean =>
  first.every((operation, index) => operation === operations[index]);
