import { html, render } from 'lit';
import { icon } from '../../ui/views/icons.js';
import type { Piece } from '../inline/pieces.js';
import { create } from '../view/dom.js';
import type { Surface } from '../view/surface.js';

/** Moves focus to a footnote, and adds a button that leads back to the marker. */
function visit(marker: HTMLElement, number: string, { root, context }: Surface): void {
  const note = root.querySelectorAll<HTMLElement>('.footnotes > li, .footnotes > .run > li')[Number(number) - 1];
  if (!note) return;
  root.querySelector('.way-back')?.remove();
  const backButton = note.appendChild(create('span', 'way-back'));
  const label = context.t('backToText');
  const goBack = (): void => {
    marker.focus();
    backButton.remove();
  };
  render(
    html`<button type="button" class="icon-button" aria-label=${label} title=${label} @click=${goBack}>${icon('arrowUp')}</button>`,
    backButton,
  );
  note.tabIndex = -1;
  note.focus();
}

/** A button, because a link's fragment cannot name anything in a shadow root. */
export function drawFootnote(holder: HTMLElement, { text: number }: Piece, surface: Surface): void {
  const marker = Object.assign(create('button'), { type: 'button', textContent: number });
  marker.addEventListener('click', () => visit(marker, number, surface));
  holder.replaceChildren(marker);
  surface.keepCurrent(holder, () => (marker.ariaLabel = surface.context.t('footnote', { number: Number(number) })));
}
