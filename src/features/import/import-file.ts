import type { ThreadList } from '../../toolkit/history.js';
import { type Conversation, readConversation } from './conversation.js';
import { jsonItems } from './json-items.js';
import type { FileFault, ImportReport } from './report.js';

export interface ImportOptions {
  /** Stops the import. What was added stays. */
  signal?: AbortSignal;
  /** The session's. A conversation that it would delete at once is skipped. */
  persistTtl?: number;
  onProgress?(report: ImportReport): void;
}

/** The list is sorted and drawn once for each batch, and a batch is checked in one task. */
const BATCH = { conversations: 200, bytes: 1024 * 1024 };

async function add(batch: Conversation[], threads: ThreadList, report: ImportReport): Promise<void> {
  // Another tab may be importing the same file, so the list is read anew.
  const taken = new Set(threads.items.map(({ id }) => id));
  const fresh = batch.filter(({ id }) => !taken.has(id) && taken.add(id));
  report.known += batch.length - fresh.length;
  if (!fresh.length) return;
  const ids = await threads.importAll(fresh);
  const added = new Set(ids);
  report.unsaved += threads.items.filter(({ id, problem }) => problem === 'unsaved' && added.has(id)).length;
  fresh.forEach(({ missingFiles, leftOut }, index) => {
    if (!ids[index]) return void report.damaged++;
    report.imported++;
    report.missingFiles += missingFiles;
    report.leftOut += leftOut;
  });
}

async function readFile(
  file: File,
  threads: ThreadList,
  report: ImportReport,
  { signal, persistTtl, onProgress }: ImportOptions,
): Promise<FileFault | undefined> {
  const head = (await file.slice(0, 1024).text()).trimStart();
  if (/^PK\p{Cc}/u.test(head)) return 'zip';
  const oldest = Number(persistTtl) > 0 ? Date.now() - Number(persistTtl) * 1000 : 0;
  const batch: Conversation[] = [];
  let [batchBytes, found, foreign, isCutOff] = [0, 0, 0, false];
  const flush = async (): Promise<void> => {
    await threads.opening;
    batchBytes = 0;
    if (!signal?.aborted) await add(batch.splice(0), threads, report);
  };

  for await (const { items, bytes, isBroken } of jsonItems(file)) {
    for (const item of items) {
      const read = readConversation(item);
      if (read === 'foreign') foreign++;
      else if (typeof read === 'string') report[read]++;
      else if ((read.updatedAt ?? Infinity) <= oldest) report.expired++;
      else batch.push(read);
      if (batch.length >= BATCH.conversations) await flush();
    }
    found += items.length;
    isCutOff = isBroken;
    report.read += bytes;
    if ((batchBytes += bytes) >= BATCH.bytes) await flush();
    if (signal?.aborted) return undefined;
    onProgress?.(report);
  }
  await flush();
  if (found === foreign && !isCutOff) return 'noConversations';
  if (found === foreign) return /^\[\s*\{/.test(head) ? 'cutOff' : 'notJson';
  report.damaged += foreign;
  return isCutOff ? 'cutOff' : undefined;
}

/** Adds a file's conversations to the list, and what happened to `report`. It never rejects. */
export async function importFile(
  file: File,
  threads: ThreadList,
  report: ImportReport,
  options: ImportOptions,
): Promise<void> {
  const end = report.read + file.size;
  const fault = await readFile(file, threads, report, options).catch((): FileFault => 'unreadable');
  if (fault) report.faults.push({ name: file.name, fault });
  if (!options.signal?.aborted) report.read = end;
}
