import type { ThreadList } from '../../toolkit/history.js';
import { importFile, type ImportOptions } from './import-file.js';
import { emptyReport } from './report.js';

/** An import of one file after another, with one report. More files can join while it runs. */
export class ImportJob {
  readonly report = emptyReport();
  readonly #files: File[] = [];
  readonly #stop = new AbortController();
  #running?: Promise<void>;

  constructor(
    private readonly threads: ThreadList,
    private readonly options: ImportOptions,
  ) {}

  /** The file that is being read. */
  get file(): File | undefined {
    return this.#files[0];
  }

  get isCanceled(): boolean {
    return this.#stop.signal.aborted;
  }

  /** Resolves when all files are read. */
  add(files: Iterable<File>): Promise<void> {
    for (const file of files) {
      this.#files.push(file);
      this.report.size += file.size;
    }
    this.options.onProgress?.(this.report);
    return (this.#running ??= this.#run());
  }

  cancel(): void {
    this.#stop.abort();
  }

  async #run(): Promise<void> {
    const { threads, report, options } = this;
    const cancel = (): void => this.cancel();
    options.signal?.addEventListener('abort', cancel);
    if (options.signal?.aborted) cancel();
    // The browser then asks whether to leave.
    const askToStay = (event: Event): void => event.preventDefault();
    globalThis.addEventListener?.('beforeunload', askToStay);
    for (; this.file; this.#files.shift())
      if (!this.isCanceled) await importFile(this.file, threads, report, { ...options, signal: this.#stop.signal });
    globalThis.removeEventListener?.('beforeunload', askToStay);
    options.signal?.removeEventListener('abort', cancel);
    options.onProgress?.(report);
  }
}
