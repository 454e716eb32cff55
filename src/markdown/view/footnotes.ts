import { html, render } from 'lit';
import { icon } from '../../ui/views/icons.js';
import { create } from './dom.js';
import type { Surface } from './surface.js';

export function createFootnotes(surface: Surface): HTMLElement {
  const list = create('ol', 'footnotes');
  list.role = 'list';
  return surface.keepCurrent(list, () => (list.ariaLabel = surface.context.t('footnotes')));
}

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
export function footnoteMarker(number: string, surface: Surface): HTMLElement {
  const sup = create('sup', 'footnote-marker');
  const marker = sup.appendChild(Object.assign(create('button'), { type: 'button', textContent: number }));
  marker.addEventListener('click', () => visit(marker, number, surface));
  return surface.keepCurrent(sup, () => (marker.ariaLabel = surface.context.t('footnote', { number: Number(number) })));
}
