import { html, render } from 'lit';
import { icon } from '../../ui/views/icons.js';
import { guardedImage } from '../../ui/views/image.js';
import { takeRoom } from '../../ui/views/turns.js';
import { sanitizeMath } from '../../security/sanitize.js';
import type { MarkdownLimit } from '../../ui/element/markdown-context.js';
import { extras, type Extras, loadFor } from '../extras.js';
import type { Piece } from '../inline/pieces.js';
import { create } from './dom.js';
import { footnoteMarker } from './footnotes.js';
import type { Surface } from './surface.js';

/** An element of a formula takes as long as this many plain shapes. */
const SHAPES_PER_ELEMENT = 4;
/** Few formulas have more, unless macros or short rows multiply them. */
const ELEMENTS_PER_CHARACTER = 2;

export function limitNote(name: MarkdownLimit, surface: Surface): HTMLElement {
  const note = create('span', 'remark');
  return surface.keepCurrent(note, () => {
    const { t, limits } = surface.context;
    note.textContent = t(name, { limit: limits[name] });
  });
}

function imageWidget({ text, attributes }: Piece, surface: Surface): HTMLElement {
  const holder = create('span');
  return surface.keepCurrent(holder, () =>
    render(guardedImage(attributes?.src ?? '', text, surface.context, attributes?.title), holder),
  );
}

/** A formula shows its TeX until it has closed and the extra has loaded. If it cannot be drawn, that is all its source. */
function mathWidget({ text, attributes = {} }: Piece, surface: Surface): HTMLElement {
  const { tex, display } = attributes;
  const holder = create('span', display ? 'math display' : 'math');
  const { math } = extras;
  holder.textContent = tex && math ? tex : text;
  if (!tex || !math) return holder;

  const fail = (): void => {
    holder.textContent = text;
    const note = holder.appendChild(create('span', 'remark'));
    surface.keepCurrent(note, () => {
      note.title = surface.context.t('mathFailed');
      render(html`${icon('alert')}<span class=${display ? '' : 'visually-hidden'}>${note.title}</span>`, note);
    });
  };
  const draw = (toMathMl: Extras['math']): void =>
    surface.drawInTurn(() => {
      try {
        const formula = toMathMl(tex, Boolean(display));
        const excess = formula.querySelectorAll('*').length - ELEMENTS_PER_CHARACTER * (tex.length + 10);
        const hasRoom = (): boolean => takeRoom(holder, excess * SHAPES_PER_ELEMENT);
        const show = (): void => holder.replaceChildren(sanitizeMath(formula));
        if (hasRoom()) show();
        // What this formula replaces may be about to leave the page, and give up its room.
        else queueMicrotask(() => (hasRoom() ? surface.drawInTurn(show) : fail()));
      } catch {
        fail();
      }
    });
  const load = (): void => void loadFor(math, holder, load).then(draw, fail);
  if (math.value) draw(math.value);
  else load();
  return holder;
}

function citationWidget({ text }: Piece, surface: Surface): HTMLElement {
  const holder = create('span');
  return surface.keepCurrent(holder, () => render(surface.context.citationView?.(text) ?? text, holder));
}

export function createWidget(piece: Piece, surface: Surface): HTMLElement {
  if (piece.tag === '#image') return imageWidget(piece, surface);
  if (piece.tag === '#math') return mathWidget(piece, surface);
  if (piece.tag === '#citation') return citationWidget(piece, surface);
  if (piece.tag === '#footnote') return footnoteMarker(piece.text, surface);
  return limitNote(piece.text as MarkdownLimit, surface);
}
