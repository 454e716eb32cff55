import { render } from 'lit';
import { guardedImage } from '../../ui/views/image.js';
import type { MarkdownLimit } from '../syntax.js';
import type { Piece } from '../inline/pieces.js';
import { create } from './dom.js';
import { footnoteMarker } from './footnotes.js';
import { mathWidget } from './math-widget.js';
import type { Surface } from './surface.js';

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
