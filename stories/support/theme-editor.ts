import { html, LitElement, type PropertyValues, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { styleMap } from 'lit/directives/style-map.js';
import { baseStyles } from '../../src/ui/styles/base.styles.js';
import {
  propertyOf,
  type Token,
  TOKEN_NAMES,
  type TokenName,
  TOKENS,
  toProperties,
} from '../../src/ui/styles/tokens.js';
import { compact, THEMES } from '../../themes/index.js';
import { styles } from './theme-editor.styles.js';
import { type Choices, type Pair, read, remarkOn, SCHEMES } from './theme-values.js';

const BRAND: TokenName[] = ['color-accent', 'color-primary', 'radius', 'font-family'];
const LABELS = { light: 'Light', dark: 'Dark' };

/** Whatever the page around has set, the preview shows just the CSS that the editor gives. */
const UNSET = Object.fromEntries(TOKEN_NAMES.map((name) => [propertyOf(name), 'initial']));

const valueIn = ({ target }: Event): string => (target as HTMLInputElement).value;

/** Fields for every token. They restyle the slotted content, and give the CSS that does the same. */
export class ThemeEditor extends LitElement {
  static override styles = [baseStyles, styles];
  static override properties = { preset: {}, compact: { type: Boolean } };

  /** The name of the theme to start from. */
  declare preset: string;
  declare compact: boolean;

  #choices: Choices = {};
  #status = '';

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('preset') || changed.has('compact')) this.#reset();
  }

  protected override render(): TemplateResult {
    const { tokens, colors } = read(this.#choices);
    const properties = toProperties(tokens);
    const sheet = [':root {', ...properties.map(([name, value]) => `  ${name}: ${value};`), '}'].join('\n');
    const field = (name: TokenName): TemplateResult =>
      colors[name] ? this.#renderColors(name, colors[name]) : this.#renderText(name);
    return html`<form lang="en" dir="ltr" aria-label="Theme">
        <label class="field">
          <span>Start from</span>
          <select @change=${(event: Event) => (this.preset = valueIn(event))}>
            <option value="none" .selected=${live(this.preset === 'none')}>default</option>
            ${THEMES.map(({ name }) => html`<option .selected=${live(name === this.preset)}>${name}</option>`)}
          </select>
        </label>
        ${BRAND.map(field)}
        <textarea readonly rows="8" wrap="off" aria-label="CSS" .value=${sheet}></textarea>
        <button type="button" class="button outlined" @click=${() => this.#copy(sheet)}>Copy CSS</button>
        <button type="button" class="button" @click=${() => this.#reset()}>Reset</button>
        <span role="status">${this.#status}</span>
        <details>
          <summary>All other tokens</summary>
          ${TOKEN_NAMES.filter((name) => !BRAND.includes(name)).map(field)}
        </details>
      </form>
      <slot style=${styleMap({ ...UNSET, ...Object.fromEntries(properties) })}></slot>`;
  }

  #renderText(name: TokenName): TemplateResult {
    const token: Token = TOKENS[name];
    const choice = this.#choices[name];
    const typed = typeof choice === 'string' ? choice : '';
    const remark = remarkOn(token, typed);
    return html`<div class="field" title=${token.description}>
      <label for=${name}>${name}</label>
      <input id=${name} placeholder=${token.value} spellcheck="false" aria-describedby="${name}-remark" aria-invalid=${Boolean(remark?.isInvalid)}
        .value=${live(typed)} @input=${(event: Event) => this.#choose({ ...this.#choices, [name]: valueIn(event) })} />
      <small id="${name}-remark" ?hidden=${!remark}>${remark?.text}</small>
    </div>`;
  }

  #renderColors(name: TokenName, shown: Pair): TemplateResult {
    const choice = this.#choices[name];
    const swatch = (scheme: keyof Pair): TemplateResult => {
      const choose = (event: Event): void => {
        const chosen = typeof choice === 'string' ? shown : choice;
        this.#choose({ ...this.#choices, [name]: { ...chosen, [scheme]: valueIn(event) } });
      };
      return html`<label class="swatch">${LABELS[scheme]}<input type="color" .value=${live(shown[scheme])} @input=${choose} /></label>`;
    };
    return html`<div class="field" role="group" aria-label=${name} title=${TOKENS[name].description}><span>${name}</span>${SCHEMES.map(swatch)}</div>`;
  }

  async #copy(sheet: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(sheet);
      this.#status = 'Copied';
    } catch {
      this.renderRoot.querySelector('textarea')?.select();
      this.#status = 'Copy the selected text';
    }
    this.requestUpdate();
  }

  #reset(): void {
    this.#choose({ ...THEMES.find(({ name }) => name === this.preset)?.tokens, ...(this.compact && compact.tokens) });
  }

  #choose(choices: Choices): void {
    this.#choices = choices;
    this.#status = '';
    this.requestUpdate();
  }
}
