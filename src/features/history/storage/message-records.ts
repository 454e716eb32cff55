import { copyJson, type Message } from '../../../toolkit/core.js';
import { isRestorable, type ThreadChange } from '../../../toolkit/history.js';
import { readRange, resultOf } from './requests.js';

/** A record costs far more to write and read than a message does, so older messages share one: a pack. */
const PACK = 50;
/** In characters. Larger messages gain nothing from sharing. */
const MAX_PACK_SIZE = 1_000_000;
/** Deeper than any message that can be restored. */
const ANY_DEPTH = 1000;

type Key = [scope: string, id: string, index: number, kind?: 'pack'];

const startOfPack = (index: number): number => index - (index % PACK);
/** The latest messages still change, so they keep a record each. */
const endOfPacks = (length: number): number => startOfPack(Math.max(0, length - PACK));
const span = (key: string[], from: number, end: number): IDBKeyRange =>
  IDBKeyRange.bound([...key, from], [...key, end], false, true);

/** What is stored for each index, valid or not. A record that is missing does not shift those after it. */
export async function readMessages(
  records: IDBObjectStore,
  key: string[],
  from = 0,
  end = Infinity,
): Promise<Message[]> {
  const [keys, values] = await readRange(records, span(key, from, end));
  const placed: unknown[] = [];
  (keys as Key[]).forEach(([, , index, kind], at) => {
    const value: unknown = values[at];
    if (!kind) placed[index - from] = value;
    else for (let step = 0; step < PACK; step++) placed[index - from + step] ??= unpack(value, step);
  });
  return [...placed] as Message[];
}

/** A text that cannot be read is given as it is. */
function unpack(pack: unknown, step: number): unknown {
  const text: unknown = Array.isArray(pack) ? pack[step] : undefined;
  try {
    return JSON.parse(text as string);
  } catch {
    return text;
  }
}

/** Each message is a text of its own, so that damage to one spares the rest. Gives nothing if they are too large. */
function pack(messages: Message[]): string[] | undefined {
  const texts: string[] = [];
  let size = 0;
  for (const message of messages) {
    const text = JSON.stringify(message);
    if ((size += text.length) > MAX_PACK_SIZE) return undefined;
    texts.push(text);
  }
  return texts;
}

/** Writes the messages that changed, packs those that have grown old, and drops those past the end. A write that fails ends the transaction. */
export async function writeMessages(
  records: IDBObjectStore,
  key: string[],
  { head: { length }, messages }: ThreadChange,
  storedLength: number,
): Promise<void> {
  // The new end may lie inside a pack.
  const changes = new Map<number, ThreadChange['messages']>([[startOfPack(length), []]]);
  for (let start = endOfPacks(storedLength); start < endOfPacks(length); start += PACK) changes.set(start, []);
  for (const change of messages) {
    const start = startOfPack(change.index);
    if (!changes.get(start)?.push(change)) changes.set(start, [change]);
  }
  records.delete(span(key, length, Infinity));

  const write = async ([start, changed]: [number, ThreadChange['messages']]): Promise<void> => {
    const packKey = [...key, start, 'pack'];
    const isWhole = changed.length === PACK;
    const isDue = start < endOfPacks(length) && (isWhole || start >= endOfPacks(storedLength));
    const isMerge = !isWhole && (isDue || Boolean(await resultOf(records.getKey(packKey))));
    const all = isMerge ? await readMessages(records, key, start, start + PACK) : [];
    for (const { index, message } of changed) all[index - start] = message;
    // A damaged record stays as it is.
    const isPackable = isWhole || all.filter((message) => isRestorable('message', message, ANY_DEPTH)).length === PACK;
    const texts = isDue && isPackable && pack(all);
    if (isWhole || isMerge) records.delete(span(key, start, start + PACK));
    if (texts) records.put(texts, packKey);
    else {
      for (const { index, message } of changed) all[index - start] = copyJson(message);
      all.forEach((message, step) => start + step < length && records.put(message, [...key, start + step]));
    }
  };
  await Promise.all([...changes].map(write));
}
