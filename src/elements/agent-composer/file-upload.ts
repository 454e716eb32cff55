import { type AgentError, errorFrom } from '../../core/errors.js';
import { adaptFile } from '../../core/files/adapt-file.js';
import { type Attachment, type FileRules, storeFile } from '../../core/files/attachments.js';
import { mediaTypeOfFile } from '../../core/files/file-type.js';
import type { PendingFile, Uploader } from '../../session/pending-files.js';

/** Reads or uploads one attached file. */
export class FileUpload implements PendingFile {
  stored?: Attachment;
  error?: AgentError;
  progress?: number;
  readonly preview?: string;
  readonly #aborter = new AbortController();

  /** `onRefused` is called if its content shows that the file may not be attached. */
  constructor(
    readonly file: File,
    private readonly rules: FileRules,
    private readonly onRefused: (error: AgentError) => void,
  ) {
    // An SVG at a blob: address would run its scripts as this origin if it were opened in a tab.
    if (/^image\/(?!svg)/.test(mediaTypeOfFile(file))) this.preview = URL.createObjectURL(file.slice());
  }

  get isBusy(): boolean {
    return !this.stored && !this.error;
  }

  async store(uploader: Uploader | undefined, onChange: () => void): Promise<void> {
    const progress = (done: number, total = 1): void => {
      this.progress = Math.min(done / total, 1) || undefined;
      onChange();
    };
    this.error = this.progress = undefined;
    onChange();
    const { signal } = this.#aborter;
    const adapted = await adaptFile(this.file, this.rules).catch((thrown: unknown) => {
      if (!signal.aborted) this.onRefused(errorFrom(thrown));
    });
    if (!adapted) return;
    try {
      const stored = await storeFile(adapted, uploader?.upload, { signal, progress });
      uploader?.checkFile?.(stored);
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
