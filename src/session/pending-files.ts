import { type Attachment, storeFile } from '../core/files/attachments.js';
import { type AgentError, errorFrom } from '../core/errors.js';
import { mediaTypeOfFile } from '../core/files/file-type.js';
import type { Session } from '../ui/element/session-context.js';

/** A file in the composer. It is on its way until it has `stored` or `error`. */
export class PendingFile {
  stored?: Attachment;
  error?: AgentError;
  /** From 0 to 1, once it is known. */
  progress?: number;
  readonly preview?: string;
  readonly #aborter = new AbortController();

  constructor(readonly file: File) {
    // An SVG at a blob: address would run its scripts as this origin if it were opened in a tab.
    if (/^image\/(?!svg)/.test(mediaTypeOfFile(file))) this.preview = URL.createObjectURL(file.slice());
  }

  get isBusy(): boolean {
    return !this.stored && !this.error;
  }

  async store(session: Session | undefined, onChange: () => void): Promise<void> {
    const progress = (done: number, total = 1): void => {
      this.progress = Math.min(done / total, 1) || undefined;
      onChange();
    };
    this.error = this.progress = undefined;
    onChange();
    try {
      const stored = await storeFile(this.file, session?.upload, { signal: this.#aborter.signal, progress });
      session?.checkFile?.(stored);
      this.stored = stored;
    } catch (thrown) {
      this.error = errorFrom(thrown);
    }
    onChange();
  }

  discard(): void {
    if (this.isBusy) this.#aborter.abort();
    if (this.preview) URL.revokeObjectURL(this.preview);
  }
}

/** What waits to be sent in one conversation. */
export interface Tray {
  files: PendingFile[];
  refusals: AgentError[];
}

/** The unsent files of each conversation. As with drafts, all empty conversations share theirs. */
export class PendingFiles {
  tray: Tray = { files: [], refusals: [] };
  /** Counts changes, since the trays change in place. */
  revision = 0;
  readonly #others = new Map<string, Tray>();
  #id?: string;
  #name = '';

  turnTo(id: string, isEmpty: boolean): void {
    const name = isEmpty ? '' : id;
    if (name !== this.#name) {
      const kept = this.#others.get(name) ?? { files: [], refusals: [] };
      this.#others.delete(name);
      // The same conversation got its first message, so its files come along.
      if (id === this.#id) this.tray.files.push(...kept.files);
      else {
        this.#others.set(this.#name, this.tray);
        this.tray = kept;
      }
      this.revision++;
    }
    this.#id = id;
    this.#name = name;
  }

  clear(): void {
    for (const { files } of [this.tray, ...this.#others.values()]) for (const file of files) file.discard();
    this.#others.clear();
    this.tray = { files: [], refusals: [] };
    this.revision++;
  }
}
