import { html, nothing, type TemplateResult } from 'lit';
import { asRecord } from '../../core/json/json.js';
import { loadService } from '../../core/registry/load-part.js';
import { register } from '../../core/registry/registry.js';
import type { ThreadList } from '../../core/threads.js';
import type { ImportJob } from '../../features/import/job.js';
import type { ExportsService } from '../../features/import/service.js';
import type { PersistOptions } from '../../session/persist.js';
import type { AgentElement } from '../../ui/element/agent-element.js';
import type { StringKey, Translate } from '../../ui/strings/strings.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import { iconButton } from '../../ui/views/icon-button.js';
import '../../features/import/strings.js';

declare module '../../core/registry/registry.js' {
  interface Services {
    /** Reads what ChatGPT and Claude export. It is registered with `agent-thread-list`. */
    exports: ExportsService;
  }
}

register({ services: { exports: () => import('../../features/import/service.js') } }, { fallback: true });

/** A message that is put into words when it is drawn, so that it follows the language. */
type Problem = [key: StringKey, detail?: StringKey];

/** Gives the new conversation's id, or why the file was refused, or nothing for a file that is not one of ours. */
async function importOwn(file: File, threads: ThreadList): Promise<string | Problem | undefined> {
  try {
    // A list may be too large to read at once. The others are a ZIP archive and UTF-16.
    if (/^(\s*\[|PK|\ufffd)/.test(await file.slice(0, 1024).text())) return undefined;
    // `text()` drops a byte order mark.
    const value = asRecord(JSON.parse(await file.text()));
    const { messages, version } = value;
    if (value.mapping ?? value.chat_messages ?? value.conversations) return undefined;
    if (Number(version) > 1) return ['importNewer'];
    if (Array.isArray(messages) && !messages.length) return ['importEmpty'];
    return await threads.import(value);
  } catch (thrown) {
    if (thrown instanceof SyntaxError) return ['importNotJson'];
    return ['importFailed', thrown instanceof TypeError ? 'importDamaged' : 'loadFailed'];
  }
}

/** Brings files into the list, and says how that went. Only other apps' exports need code that loads. */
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
    for (const file of files) {
      const outcome = await importOwn(file, threads);
      if (typeof outcome === 'string') id = outcome;
      else if (outcome) this.#problems.push([file.name, ...outcome]);
      else others.push(file);
    }
    const service = others.length && (await loadService('exports').catch(() => undefined));
    if (service) {
      const view = (this.#view = service.view);
      adoptStyles(host, view.styles);
      if (!this.#job?.file || this.#job.isCanceled)
        this.#job = new view.ImportJob(threads, { signal, onProgress, persistTtl });
      void this.#job.add(others);
    } else for (const { name } of others) this.#problems.push([name, 'importFailed', 'loadFailed']);
    onProgress();
    return id;
  }

  /** For when the list becomes someone else's. */
  reset(): void {
    this.#job?.cancel();
    this.#job = undefined;
    this.#problems = [];
  }

  render(t: Translate): TemplateResult {
    const dismiss = (clear: () => unknown) => (): void => {
      clear();
      this.host.requestUpdate();
      this.host.focus();
    };
    const text = this.#problems.map(([name, key, detail = key]) => t(key, { name, detail: t(detail) })).join('\n');
    const close = iconButton(
      t('dismiss'),
      'close',
      dismiss(() => (this.#problems = [])),
    );
    return html`${text ? html`<p part="notice" role="alert"><span>${text}</span>${close}</p>` : nothing}${
      this.#job &&
      this.#view?.renderJob(
        this.#job,
        t,
        dismiss(() => (this.#job = undefined)),
      )
    }`;
  }
}
