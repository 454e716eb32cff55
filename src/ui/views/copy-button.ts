import { html, nothing, type TemplateResult } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { icon } from './icons.js';
import type { StringKey, Translate } from '../strings/strings.js';

const FEEDBACK_MS = 2000;
const OUTCOME_ICONS = { copied: 'check', copyFailed: 'alert' } as const;

/** A page that is served without TLS has no `navigator.clipboard`, and only the old command. */
async function writeText(text: string): Promise<void> {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const fill = (event: ClipboardEvent): void => {
    event.preventDefault();
    event.clipboardData?.setData('text/plain', text);
  };
  addEventListener('copy', fill, true);
  const isCopied = document.execCommand('copy');
  removeEventListener('copy', fill, true);
  if (!isCopied) throw new Error();
}

class CopyButton extends AsyncDirective {
  #outcome?: keyof typeof OUTCOME_ICONS;
  #timer?: ReturnType<typeof setTimeout>;
  /** With the latest arguments, which may be for another text by the time that the feedback ends. */
  #redraw?: () => void;

  render(t: Translate, getText: () => string, label: StringKey = 'copy', caption?: string): TemplateResult {
    this.#redraw = () => this.setValue(this.render(t, getText, label, caption));
    const show = (outcome?: keyof typeof OUTCOME_ICONS): void => {
      this.#outcome = outcome;
      this.#redraw?.();
    };
    const copy = async (): Promise<void> => {
      try {
        await writeText(getText());
        show('copied');
      } catch {
        show('copyFailed');
      }
      clearTimeout(this.#timer);
      this.#timer = setTimeout(show, FEEDBACK_MS);
    };
    const name = t(this.#outcome ?? label);
    const picture = icon(this.#outcome ? OUTCOME_ICONS[this.#outcome] : 'copy');
    return html`<button type="button" class="icon-button" data-caption=${caption ?? nothing} aria-label=${name} title=${name} @click=${copy}>${picture}</button>`;
  }
}

/** An icon button that copies text, and shows for a moment whether that worked. */
export const copyButton = directive(CopyButton);
