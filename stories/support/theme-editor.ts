import { css, html, LitElement, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { styleMap } from 'lit/directives/style-map.js';
import { baseStyles } from '../../src/ui/styles/base.styles.js';
import {
  propertyOf,
  type Theme,
  type Token,
  TOKEN_NAMES,
  type TokenName,
  TOKENS,
  type TokenValue,
  toProperties,
} from '../../src/ui/styles/tokens.js';
import { compact, THEMES } from '../../themes/index.js';

const BRAND: TokenName[] = ['color-accent', 'radius', 'font-family'];
const PRESETS: Theme[] = [{ name: 'default', description: '', tokens: {} }, ...THEMES, compact];

/** Fields for every token. They restyle the slotted content, and give the CSS that does the same. */
export class ThemeEditor extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host { display: flex; flex-flow: row wrap; overflow: auto; --_host-font: var(--_ui); }
      form { flex: 1 340px; max-block-size: 100%; padding: 16px; overflow: auto; background: var(--_surface); }
      slot { display: grid; flex: 999 420px; grid-template: 100% / 100%; min-inline-size: 0; block-size: 100%; }
      .field { display: flex; gap: 8px; align-items: center; margin-block-end: 8px; }
      .field > span { flex: 1; }
      input, select, textarea {
        inline-size: 128px;
        min-block-size: 32px;
        padding: 4px 8px;
        border: 1px solid var(--_border-strong);
        border-radius: 6px;
        font: inherit;
        color: inherit;
        background: var(--_raised);
      }
      [type='color'] { inline-size: 60px; padding: 2px 4px; }
      textarea { inline-size: 100%; margin-block: 8px; font: var(--_code); resize: vertical; }
      summary { margin-block: 8px; padding-block: 8px; font-weight: 500; cursor: pointer; }
    `,
  ];

  #tokens: Theme['tokens'] = {};

  protected override render(): TemplateResult {
    const properties = toProperties(this.#tokens);
    const sheet = [':root {', ...properties.map(([name, value]) => `  ${name}: ${value};`), '}'].join('\n');
    const choose = ({ target }: Event): void =>
      this.#use(PRESETS[(target as HTMLSelectElement).selectedIndex]?.tokens ?? {});
    return html`<form lang="en" dir="ltr" aria-label="Theme">
        <label class="field"><span>Start from</span><select @change=${choose}>${PRESETS.map(({ name }) => html`<option>${name}</option>`)}</select></label>
        ${BRAND.map((name) => this.#renderField(name))}
        <textarea readonly rows="6" aria-label="CSS" .value=${sheet}></textarea>
        <button type="button" class="button outlined" @click=${() => navigator.clipboard.writeText(sheet)}>Copy CSS</button>
        <button type="reset" class="button" @click=${() => this.#use({})}>Reset</button>
        <details>
          <summary>All other tokens</summary>
          ${TOKEN_NAMES.filter((name) => !BRAND.includes(name)).map((name) => this.#renderField(name))}
        </details>
      </form>
      <slot style=${styleMap(Object.fromEntries(properties))}></slot>`;
  }

  #renderField(name: TokenName): TemplateResult {
    const { value: usual, description }: Token = TOKENS[name];
    const own = this.#tokens[name];
    const set = (value: TokenValue): void => {
      const entries = Object.entries({ ...this.#tokens, [name]: value });
      this.#use(Object.fromEntries(entries.filter(([, value]) => value)));
    };
    const typed = ({ target }: Event): string => (target as HTMLInputElement).value;
    if (typeof usual === 'string') {
      return html`<label class="field" title=${description}><span>${name}</span><input placeholder=${usual} .value=${live(own ?? '')} @input=${(event: Event) => set(typed(event))} /></label>`;
    }
    const pair = typeof own === 'string' ? { light: own, dark: own } : (own ?? usual);
    return html`<div class="field" title=${description}><span>${name}</span>${(['light', 'dark'] as const).map(
      (scheme) =>
        html`<input type="color" title=${scheme} aria-label="${propertyOf(name)}, ${scheme}" value=${usual[scheme]} .value=${live(pair[scheme])} @input=${(event: Event) => set({ ...pair, [scheme]: typed(event) })} />`,
    )}</div>`;
  }

  #use(tokens: Theme['tokens']): void {
    this.#tokens = tokens;
    this.requestUpdate();
  }
}
