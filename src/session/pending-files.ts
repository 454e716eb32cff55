import type { AgentError } from '../core/errors.js';
import type { Attachment, Upload } from '../core/files/attachments.js';

/** A file in the composer. It is being read or uploaded until it has `stored` or `error`. */
export interface PendingFile {
  readonly file: File;
  readonly stored?: Attachment;
  readonly error?: AgentError;
  /** From 0 to 1, once it is known. */
  readonly progress?: number;
  readonly preview?: string;
  readonly isBusy: boolean;
  store(uploader: Uploader | undefined, onChange: () => void): Promise<void>;
  discard(): void;
}

/** What storing a file needs of a session. */
export interface Uploader {
  readonly upload?: Upload;
  checkFile?(file: Attachment): void;
}

/** The files that wait to be sent in one conversation. */
export interface Tray {
  files: PendingFile[];
  refusals: AgentError[];
  /** Files that were attached before the code that checks them had loaded. */
  unchecked: File[];
}

const emptyTray = (): Tray => ({ files: [], refusals: [], unchecked: [] });

/** The unsent files of each conversation. As with drafts, all empty conversations share theirs. */
export class PendingFiles {
  tray: Tray = emptyTray();
  /** Counts changes, since the trays change in place. */
  revision = 0;
  readonly #others = new Map<string, Tray>();
  #id?: string;
  #name = '';

  get hasAny(): boolean {
    return [this.tray, ...this.#others.values()].some(({ files, unchecked }) => files.length + unchecked.length);
  }

  switchTo(id: string, isEmpty: boolean): void {
    const name = isEmpty ? '' : id;
    if (name !== this.#name) {
      const kept = this.#others.get(name) ?? emptyTray();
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
    for (const tray of [this.tray, ...this.#others.values()]) {
      tray.unchecked = [];
      for (const file of tray.files) file.discard();
    }
    this.#others.clear();
    this.tray = emptyTray();
    this.revision++;
  }
}
