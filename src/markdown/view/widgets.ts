import { render } from 'lit';
import { hasFailed, prefetch } from '../../core/registry/loadable.js';
import { lookup, type Services } from '../../core/registry/registry.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import type { MarkdownLimit } from '../syntax.js';
import type { Piece } from '../inline/pieces.js';
import { create } from './dom.js';
import type { Surface } from './surface.js';

export function limitNote(name: MarkdownLimit, surface: Surface): HTMLElement {
  const note = create('span', 'remark');
  return surface.keepCurrent(note, () => {
    const { t, limits } = surface.context;
    note.textContent = t(name, { limit: limits[name] });
  });
}

/** Gives the code for images, formulas and footnotes, with its styles in place, or else starts to load it. */
export function richMarkdownFor({ context }: Surface): Services['richMarkdown'] | undefined {
  const rich = prefetch(lookup('services', 'richMarkdown'));
  if (rich) adoptStyles(context.host, rich.styles);
  return rich;
}

/** Shows a piece's text in `holder`, until the code that draws it has loaded. */
function drawWhenLoaded(
  holder: HTMLElement,
  method: 'drawImage' | 'drawMath' | 'drawFootnote',
  piece: Piece,
  surface: Surface,
): HTMLElement {
  return surface.keepCurrent(holder, () => {
    const rich = richMarkdownFor(surface);
    if (rich) return rich[method](holder, piece, surface);
    const text = hasFailed(lookup('services', 'richMarkdown'))
      ? `${piece.text} ${surface.context.t('loadFailed')}`
      : piece.text;
    if (holder.textContent !== text) holder.textContent = text;
  });
}

function mathWidget(piece: Piece, surface: Surface): HTMLElement {
  const { tex, display } = piece.attributes ?? {};
  const holder = Object.assign(create('span', display ? 'math display' : 'math'), {
    textContent: piece.text,
    translate: false,
  });
  // A formula that has not closed has no `tex` yet.
  return tex ? drawWhenLoaded(holder, 'drawMath', piece, surface) : holder;
}

function citationWidget({ text }: Piece, surface: Surface): HTMLElement {
  const holder = create('span');
  return surface.keepCurrent(holder, () => render(surface.context.citationView?.(text) ?? text, holder));
}

export function createWidget(piece: Piece, surface: Surface): HTMLElement {
  const { tag } = piece;
  if (tag === '#image') return drawWhenLoaded(create('span', 'image-placeholder'), 'drawImage', piece, surface);
  if (tag === '#math') return mathWidget(piece, surface);
  if (tag === '#citation') return citationWidget(piece, surface);
  if (tag === '#footnote') return drawWhenLoaded(create('sup', 'footnote-marker'), 'drawFootnote', piece, surface);
  return limitNote(piece.text as MarkdownLimit, surface);
}
