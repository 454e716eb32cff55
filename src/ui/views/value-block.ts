import { html, nothing, type TemplateResult } from 'lit';
import { parseExact, wouldRound } from '../../core/json/exact-json.js';
import { type Json, parseIfJson, toText } from '../../core/json/json.js';
import { DEFAULT_LIMITS } from '../../core/limits.js';
import type { ToolPart } from '../../core/transcript.js';
import type { PartContext } from '../renderers/message-views.js';
import { truncate } from '../strings/format.js';
import { copyButton } from './copy-button.js';
import { chunked, type Cut, cutLine, textCutOf, cutText } from './long-text.js';

/** Past this many pages, `Show all` gives text: as a tree or as cards it would be too many elements. */
const MAX_DRAWN_PAGES = 10;

/** A call's output as it is shown. The original text has the numbers that parsing would round. */
export const exactOutput = ({ output, outputText, inPage }: ToolPart): Json | undefined =>
  inPage ? output : (outputText ?? output);

/** The JSON inside a string, with long numbers as they were written. Any other value stays as it is. */
export function unpackJson(value: Json): Json {
  if (typeof value !== 'string' || !/^\s*[{[]/.test(value) || wouldRound(value)) return value;
  const parsed = parseIfJson(value, DEFAULT_LIMITS.jsonDepth);
  return parsed !== value && /\d{16}/.test(value) ? parseExact(value) : parsed;
}

/** A labelled value that scrolls, with Copy. It shows as text, unless `drawn` has a view of it and its cut line. */
export function valueBlock(
  label: string,
  value: Json,
  cut: Cut,
  caption?: string,
  drawn?: [unknown, unknown],
): TemplateResult {
  const [content, more] = drawn ?? cutText(toText(unpackJson(value), 2), cut);
  return html`<div class="value">
    <div class="value-head">
      <span>${label}</span><code class="truncate">${caption}</code>${copyButton(cut.t, () => toText(value, 2))}
    </div>
    <div class="value-body" tabindex="0" role="group" aria-label=${label} dir="ltr" translate="no">${typeof content === 'string' ? chunked(content) : content}</div>
    ${more}
  </div>`;
}

/** The characters that a view may still draw. It stops where they run out, so its cost is that of what shows. */
export class CharacterBudget {
  isSpent = false;

  constructor(private left: number) {}

  take(text = ''): string {
    const isCut = text.length > this.left;
    const shown = isCut ? `${truncate(text, this.left)}…` : text;
    this.isSpent ||= isCut;
    this.left = Math.max(0, this.left - text.length - 1);
    return shown;
  }

  map<T>(items: readonly T[], draw: (item: T, index: number) => unknown): unknown[] {
    const drawn: unknown[] = [];
    for (const item of items) {
      if (!this.left) {
        this.isSpent = true;
        break;
      }
      this.left--;
      drawn.push(draw(item, drawn.length));
    }
    return drawn;
  }
}

/** A block for a value, which `draw` fills a page at a time. */
export function pagedBlock(
  name: 'input' | 'result' | 'details',
  value: Json,
  context: PartContext,
  draw: (budget: CharacterBudget) => unknown,
  caption?: string,
): TemplateResult {
  const { pages } = context.viewState;
  const cut = textCutOf(context, name);
  const key = `${context.key}:${name}`;
  const count = pages.get(key) ?? 1;
  const label = context.t(name);
  const budget = new CharacterBudget(cut.limit * (cut.showAll.isOn ? MAX_DRAWN_PAGES : count));
  const content = draw(budget);
  if (!budget.isSpent) return valueBlock(label, value, cut, caption, [content, nothing]);
  if (cut.showAll.isOn) return valueBlock(label, value, cut, caption);
  const showMore = (): void => {
    pages.set(key, count + 1);
    context.redraw();
  };
  const shown = cut.limit * count;
  const line = cutLine(cut, shown, Math.max(shown, toText(value).length), showMore);
  return valueBlock(label, value, cut, caption, [content, line]);
}
