import { loadService } from '../../core/registry/load-part.js';
import { register } from '../../core/registry/registry.js';
import type { ThreadList } from '../../core/threads.js';
import type { ImportJob } from '../../features/import/job.js';
import type { Problem } from '../../features/import/own-file.js';
import type { ExportsService } from '../../features/import/service.js';
import type { PersistOptions } from '../../session/persist.js';
import type { AgentElement } from '../../ui/element/agent-element.js';
import type { Translate } from '../../ui/strings/strings.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import { iconButton } from '../../ui/views/icon-button.js';
import '../../features/import/strings.js';
import { renderAlert } from './status-view.js';

declare module '../../core/registry/registry.js' {
  interface Services {
    /** Reads our own files, and what ChatGPT and Claude export. It is registered with `agent-thread-list`. */
    exports: ExportsService;
  }
}

register({ services: { exports: () => import('../../features/import/service.js') } }, { fallback: true });

/** Without the readers, as when the one file is alone, our own export still opens. */
async function importPlainly(file: File, threads: ThreadList): Promise<string | Problem> {
  try {
    return await threads.import(JSON.parse(await file.text()));
  } catch {
    return ['importFailed', 'loadFailed'];
  }
}

/** Brings files into the list, and says how that went. The code that reads them loads on need. */
export class ThreadImport {
  /** What the file picker offers. An archive is among it, so that whoever has one is told what to do. */
  static accept = '.json,.zip,application/json';

  #problems: [name: string, ...Problem][] = [];
  #job?: ImportJob;
  #view?: ExportsService['view'];

  constructor(
    private readonly host: AgentElement,
    private readonly getThreads: () => ThreadList | undefined,
  ) {}

  /** Gives the id of the conversation to move focus to. A long import gives none, since the user has moved on. */
  async run(files: File[]): Promise<string | undefined> {
    const { host } = this;
    const threads = this.getThreads();
    if (!threads) return undefined;
    const { signal } = host['viewState'];
    const { persistTtl } = host['session'] as PersistOptions;
    const onProgress = (): void => host.requestUpdate();
    const others: File[] = [];
    let id: string | undefined;
    this.#problems = [];
    if (!this.#job?.file) this.#job = undefined;
    const view = (await loadService('exports').catch(() => undefined))?.view;
    for (const file of files) {
      // The list has become someone else's.
      if (signal.aborted) return undefined;
      const outcome = await (view?.importOwn ?? importPlainly)(file, threads);
      if (typeof outcome === 'string') id = outcome;
      else if (outcome) this.#problems.push([file.name, ...outcome]);
      else others.push(file);
    }
    if (view && others.length) {
      this.#view = view;
      adoptStyles(host, view.styles);
      if (!this.#job?.file || this.#job.isCanceled)
        this.#job = new view.ImportJob(threads, { signal, onProgress, persistTtl });
      void this.#job.add(others);
    }
    onProgress();
    return id;
  }

  /** For when the list becomes someone else's. */
  reset(): void {
    this.#job?.cancel();
    this.#job = undefined;
    this.#problems = [];
  }

  /** `leaving` makes the handler of a button that goes with its notice. */
  render(t: Translate, leaving: (act: () => unknown) => () => void): unknown[] {
    const text = this.#problems.map(([name, key, detail = key]) => t(key, { name, detail: t(detail) })).join('\n');
    const dismissProblems = leaving(() => (this.#problems = []));
    const dismissJob = leaving(() => (this.#job = undefined));
    return [
      text && renderAlert(text, iconButton(t('dismiss'), 'close', dismissProblems)),
      this.#job && this.#view?.renderJob(this.#job, t, dismissJob),
    ];
  }
}
