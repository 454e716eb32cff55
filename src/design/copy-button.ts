import { html, nothing, type TemplateResult } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { icon } from './icons.js';
import type { StringKey, Translate } from './strings.js';

const FEEDBACK_MS = 2000;
const OUTCOME_ICONS = { copied: 'check', copyFailed: 'alert' } as const;

class CopyButton extends AsyncDirective {
  #outcome?: keyof typeof OUTCOME_ICONS;
  #timer?: ReturnType<typeof setTimeout>;

  render(t: Translate, getText: () => string, label: StringKey = 'copy', caption?: string): TemplateResult {
    const show = (outcome?: keyof typeof OUTCOME_ICONS): void => {
      this.#outcome = outcome;
      this.setValue(this.render(t, getText, label, caption));
    };
    const copy = async (): Promise<void> => {
      try {
        await navigator.clipboard.writeText(getText());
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
