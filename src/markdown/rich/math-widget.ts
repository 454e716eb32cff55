import { type CSSResultGroup, html, render } from 'lit';
import { lookup } from '../../core/registry/registry.js';
import { LoadRequest } from '../../ui/renderers/load-request.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import { icon } from '../../ui/views/icons.js';
import { inTurn, takeRoom } from '../../ui/views/turns.js';
import type { Piece } from '../inline/pieces.js';
import { create } from '../view/dom.js';
import type { Surface } from '../view/surface.js';

interface MathRenderer {
  /** Gives a `math` element that is not sanitised yet. Throws if the formula does not parse. */
  toMathMl(tex: string, isDisplay: boolean): Element;
  sanitize(math: Element): Node;
  /** Makes a copy of a selection give the source of the formula in `holder`. */
  copyAs?(holder: Element, source: string, host: Element): void;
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

/** Draws something costly when there is time for it. While the text is off the page, that waits. */
function drawInTurn(surface: Surface, draw: () => void): void {
  inTurn(() => {
    if (surface.isConnected) draw();
    else surface.whenConnected(() => drawInTurn(surface, draw));
    return 0;
  });
}

/** A formula shows its TeX until the extra has loaded. If it cannot be drawn, its source shows with a note. */
export function drawMath(holder: HTMLElement, { text, attributes = {} }: Piece, surface: Surface): void {
  const { tex = '', display } = attributes;
  if (holder.textContent !== text) holder.textContent = text;

  const fail = (): void => {
    if (holder.firstElementChild) return;
    holder.textContent = text;
    const note = holder.appendChild(create('span', 'remark'));
    surface.keepCurrent(note, () => {
      note.title = surface.context.t('mathFailed');
      render(html`${icon('alert')}<span class=${display ? '' : 'visually-hidden'}>${note.title}</span>`, note);
    });
  };
  const draw = ({ toMathMl, sanitize, copyAs, styles }: MathRenderer): void => {
    try {
      const formula = toMathMl(tex, Boolean(display));
      const excess = formula.querySelectorAll('*').length - ELEMENTS_PER_CHARACTER * (tex.length + 10);
      const hasRoom = (): boolean => takeRoom(holder, excess * SHAPES_PER_ELEMENT);
      const show = (): void => {
        holder.replaceChildren(sanitize(formula));
        copyAs?.(holder, text, surface.context.host);
      };
      adoptStyles(surface.context.host, styles);
      if (hasRoom()) show();
      // What this formula replaces may be about to leave the page and release its room.
      else queueMicrotask(() => (hasRoom() ? drawInTurn(surface, show) : fail()));
    } catch {
      fail();
    }
  };

  const request = new LoadRequest();
  let math: MathRenderer | undefined;
  surface.keepCurrent(holder, () => {
    const loadable = lookup('services', 'math');
    if (math || !loadable) return;
    const loaded = (math = request.get(loadable));
    if (request.hasFailed) return fail();
    if (holder.textContent !== tex) holder.textContent = tex;
    if (loaded) drawInTurn(surface, () => draw(loaded));
  });
}
