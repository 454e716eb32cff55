import { html, type LitElement, nothing, type TemplateResult } from 'lit';
import { describeThrown } from '../../core/errors.js';
import { asRecord } from '../../core/json/json.js';
import type { ThreadList } from '../../core/threads.js';
import type { Translate } from '../../ui/strings/strings.js';
import { iconButton } from '../../ui/views/icon-button.js';
import '../../features/import/strings.js';

/** A message that is put into words when it is drawn, so that it follows the language. */
type Problem = Parameters<Translate>;

/** Gives the new conversation's id, or why the file was refused. */
async function importThread(file: File, threads: ThreadList): Promise<{ id?: string; problem?: Problem }> {
  const { name } = file;
  try {
    // `text()` drops a byte order mark.
    const value: unknown = JSON.parse(await file.text());
    const { messages, version } = asRecord(value);
    if (Number(version) > 1) return { problem: ['importNewer', { name }] };
    if (Array.isArray(messages) && !messages.length) return { problem: ['importEmpty', { name }] };
    return { id: await threads.import(value) };
  } catch (thrown) {
    const key = thrown instanceof SyntaxError ? 'importNotJson' : 'importFailed';
    return { problem: [key, { name, detail: describeThrown(thrown) }] };
  }
}

/** Brings files into the list, and says how that went. */
export class ThreadImport {
  /** What the file picker offers. */
  static accept = '.json,application/json';

  #problems: Problem[] = [];

  constructor(
    private readonly host: LitElement,
    private readonly getThreads: () => ThreadList | undefined,
  ) {}

  /** Gives the id of the conversation to move focus to. */
  async run(files: File[]): Promise<string | undefined> {
    const threads = this.getThreads();
    if (!threads) return undefined;
    const results = [];
    for (const file of files) results.push(await importThread(file, threads));
    this.#problems = results.flatMap(({ problem }) => (problem ? [problem] : []));
    this.host.requestUpdate();
    return results.findLast(({ id }) => id)?.id;
  }

  /** For when the list becomes someone else's. */
  reset(): void {
    this.#problems = [];
  }

  render(t: Translate): TemplateResult | typeof nothing {
    if (!this.#problems.length) return nothing;
    const dismiss = (): void => {
      this.reset();
      this.host.requestUpdate();
      this.host.focus();
    };
    return html`<p part="notice" role="alert"><span>${this.#problems.map((problem) => t(...problem)).join('\n')}</span>${iconButton(t('dismiss'), 'close', dismiss)}</p>`;
  }
}
