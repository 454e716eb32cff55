import type { ThreadInfo, ThreadList } from '../../core/threads.js';
import type { ViewState } from '../../session/view-state.js';
import type { StringKey, Translate } from '../../ui/strings/strings.js';
import { saveThread } from './thread-files.js';
import { nameOf } from './thread-row.js';

/** What the list does to conversations, and what went wrong the last time. */
export class ThreadOperations {
  /** The conversation on which the last operation failed, and the words for that. */
  failed?: { info: ThreadInfo; key: StringKey };

  constructor(
    private readonly getT: () => Translate,
    private readonly onChange: () => void,
  ) {}

  async rename(threads: ThreadList | undefined, info: ThreadInfo, title: string): Promise<void> {
    this.#report(info, await threads?.rename(info.id, title));
  }

  async pin(threads: ThreadList | undefined, info: ThreadInfo): Promise<void> {
    this.#report(info, await threads?.pin(info.id, !info.pinned));
  }

  async retry(threads: ThreadList | undefined, info: ThreadInfo): Promise<void> {
    await threads?.retry();
    // Another conversation may be the one that still fails.
    this.#report(info, !threads?.items.find(({ id }) => id === info.id)?.problem);
  }

  async download(threads: ThreadList | undefined, info: ThreadInfo, format: 'json' | 'md'): Promise<void> {
    const transcript = await threads?.export(info.id).catch(() => undefined);
    this.#report(info, transcript);
    const t = this.getT();
    if (transcript) saveThread(transcript, nameOf(info, t), format, t);
  }

  /** Keeps a copy in `deleted`, for Undo. Says whether it worked. */
  async delete(threads: ThreadList, info: ThreadInfo, deleted: ViewState['deleted']): Promise<boolean> {
    const wasOpen = info.id === threads.currentId;
    const { error } = threads;
    const transcript = await threads.export(info.id).catch(() => undefined);
    const isDeleted = transcript && (await threads.delete(info.id));
    if (isDeleted) deleted.push({ info, transcript, wasOpen });
    // The list says what failed. The line above the composer would say that nothing is being saved.
    else if (!error) threads.clearError();
    this.#report(info, isDeleted, 'threadNotDeleted');
    return Boolean(isDeleted);
  }

  /** Gives the id under which the conversation is back. */
  async undo(threads: ThreadList, { transcript, info, wasOpen }: ViewState['deleted'][number]): Promise<string> {
    const id = await threads.import(transcript, info.updatedAt);
    const isShowingNothing = !threads.items.some((item) => item.id === threads.currentId);
    if (wasOpen && isShowingNothing) void threads.open(id);
    return id;
  }

  #report(info: ThreadInfo, hasWorked: unknown, key: StringKey = 'threadFailed'): void {
    this.failed = hasWorked ? undefined : { info, key };
    this.onChange();
  }
}
