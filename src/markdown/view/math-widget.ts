import { type CSSResultGroup, html, render } from 'lit';
import { lookup } from '../../core/registry/registry.js';
import { LoadRequest } from '../../ui/renderers/load-request.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import { icon } from '../../ui/views/icons.js';
import { takeRoom } from '../../ui/views/turns.js';
import type { Piece } from '../inline/pieces.js';
import { create } from './dom.js';
import type { Surface } from './surface.js';

interface MathRenderer {
  /** Gives a `math` element that is not sanitised yet. Throws if the formula does not parse. */
  toMathMl(tex: string, isDisplay: boolean): Element;
  sanitize(math: Element): Element;
  styles: CSSResultGroup;
}

declare module '../../core/registry/registry.js' {
  interface Services {
    math: MathRenderer;
  }
}

/** An element of a formula takes as long to draw as this many plain shapes. */
const SHAPES_PER_ELEMENT = 4;
/** Few formulas have more, unless macros or short rows multiply them. */
const ELEMENTS_PER_CHARACTER = 2;

/** A formula shows its TeX until it has closed and the extra has loaded. If it cannot be drawn, its source shows. */
export function mathWidget({ text, attributes = {} }: Piece, surface: Surface): HTMLElement {
  const { tex, display } = attributes;
  const holder = create('span', display ? 'math display' : 'math');
  holder.textContent = text;
  if (!tex) return holder;

  const fail = (): void => {
    if (holder.firstElementChild) return;
    holder.textContent = text;
    const note = holder.appendChild(create('span', 'remark'));
    surface.keepCurrent(note, () => {
      note.title = surface.context.t('mathFailed');
      render(html`${icon('alert')}<span class=${display ? '' : 'visually-hidden'}>${note.title}</span>`, note);
    });
  };
  const draw = ({ toMathMl, sanitize, styles }: MathRenderer): void => {
    try {
      const formula = toMathMl(tex, Boolean(display));
      const excess = formula.querySelectorAll('*').length - ELEMENTS_PER_CHARACTER * (tex.length + 10);
      const hasRoom = (): boolean => takeRoom(holder, excess * SHAPES_PER_ELEMENT);
      const show = (): void => holder.replaceChildren(sanitize(formula));
      adoptStyles(surface.context.host.shadowRoot, styles);
      if (hasRoom()) show();
      // What this formula replaces may be about to leave the page and release its room.
      else queueMicrotask(() => (hasRoom() ? surface.drawInTurn(show) : fail()));
    } catch {
      fail();
    }
  };

  const request = new LoadRequest();
  let math: MathRenderer | undefined;
  return surface.keepCurrent(holder, () => {
    const loadable = lookup('services', 'math');
    if (math || !loadable) return;
    const loaded = (math = request.get(loadable));
    if (request.hasFailed) return fail();
    if (holder.textContent !== tex) holder.textContent = tex;
    if (loaded) surface.drawInTurn(() => draw(loaded));
  });
}
