import { refusalOfFile } from '../../toolkit/content.js';
import { html, nothing } from '../../toolkit/ui.js';
import type { Composer, Plugin } from './composer.js';
import { textIcon } from './icons.js';
import './strings.js';

/** The length at which the composer loads this code. */
const LONG_PASTE = 4000;

type Chip = Parameters<Plugin['renderFileButton']>[0];

/** The text of each file that was made from a paste. */
const pastedTexts = new WeakMap<File, string>();

/**
 * Shows a long paste among the attachments, and makes text of it again. It is never uploaded or sent as a file, which
 * many agents would not pass on to their model.
 */
export class LongPaste {
  /** The paste that was kept out of the field. */
  #taken?: string;

  constructor(private readonly composer: Composer) {
    composer.root.addEventListener('paste', (event) => this.#handlePaste(event as ClipboardEvent));
  }

  get texts(): string[] {
    return this.composer.context.viewState.pendingFiles.tray.files.flatMap(({ file }) => pastedTexts.get(file) ?? []);
  }

  clear(): void {
    this.#changeChips((chips) => chips.filter(({ file }) => !pastedTexts.has(file)));
  }

  /** For a paste that came before this code had loaded, and so is in the field. */
  attachPasted(pasted: string): void {
    const { composer } = this;
    const text = pasted.replace(/\r\n?/g, '\n');
    const { value, selectionEnd } = composer.field;
    const start = value.lastIndexOf(text, selectionEnd);
    const file = pasted !== this.#taken && start >= 0 && this.#fileOf(text);
    this.#taken = undefined;
    if (!file) return;
    composer.replace(start, start + text.length, '');
    const caret = Math.max(start, selectionEnd - text.length);
    composer.field.setSelectionRange(caret, caret);
    this.#add(file);
  }

  renderButton(pending: Chip): unknown {
    const { composer } = this;
    const { t } = composer.context;
    const text = pastedTexts.get(pending.file);
    if (text === undefined) return nothing;
    const restore = (): void => {
      this.#changeChips((chips) => chips.filter((other) => other !== pending));
      composer.replace(composer.field.selectionEnd, composer.field.selectionEnd, text);
      composer.host.focus();
    };
    return html`<button type="button" class="icon-button" aria-label=${t('pasteAsText')} title=${t('pasteAsText')} @click=${restore}>${textIcon}</button>`;
  }

  #add(file: File): void {
    this.#changeChips((chips) => [...chips, { file, isBusy: false, store: async () => {}, discard() {} }]);
  }

  #changeChips(change: (chips: Chip[]) => Chip[]): void {
    const { viewState } = this.composer.context;
    const { pendingFiles } = viewState;
    pendingFiles.tray.files = change(pendingFiles.tray.files);
    pendingFiles.revision++;
    viewState.notify();
  }

  #handlePaste(event: ClipboardEvent): void {
    const { composer } = this;
    const { field } = composer;
    const pasted = event.clipboardData?.getData('text/plain') ?? '';
    const isLong = pasted.length > LONG_PASTE && event.target === field;
    const file = isLong && !event.defaultPrevented && this.#fileOf(pasted.replace(/\r\n?/g, '\n'));
    this.#taken = pasted;
    if (!file) return;
    event.preventDefault();
    composer.replace(field.selectionStart, field.selectionEnd, '');
    this.#add(file);
  }

  /** Gives nothing where text files may not be attached, so that the paste stays text. */
  #fileOf(text: string): File | undefined {
    const { host, context } = this.composer;
    const { session, viewState, accept, limits, t } = context;
    const { files, unchecked } = viewState.pendingFiles.tray;
    const names = [...files.map(({ file }) => file), ...unchecked].map(({ name }) => name);
    let name = `${t('pastedText')}.txt`;
    for (let count = 2; names.includes(name); count++) name = `${t('pastedText')} ${count}.txt`;
    const file = new File([text], name, { type: 'text/plain' });
    if (host.noAttachments || session.noAttachments || !text.trim()) return undefined;
    if (refusalOfFile(file, accept || (session.fileTypes ?? ''), limits.attachmentSize)) return undefined;
    pastedTexts.set(file, text);
    return file;
  }
}
