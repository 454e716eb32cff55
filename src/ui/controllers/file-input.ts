import { html, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { iconButton } from '../views/icon-button.js';
import type { IconName } from '../views/icons.js';

/** The hidden field that a button clicks to open the browser's file picker. */
export function fileField(accept: string, take: (files: File[]) => unknown): TemplateResult {
  const handleChange = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    take([...(input.files ?? [])]);
    // Otherwise the same file could not be chosen again.
    input.value = '';
  };
  return html`<input type="file" hidden multiple accept=${accept} @change=${handleChange} />`;
}

/** A button that opens the browser's file picker. */
export function filePicker(
  label: string,
  picture: IconName,
  accept: string,
  take: (files: File[]) => void,
): TemplateResult {
  const open = (event: Event): void => (event.currentTarget as Element).querySelector('input')?.click();
  return html`<span class="picker" @click=${open}>${iconButton(label, picture, () => undefined)}${fileField(accept, take)}</span>`;
}

/** Lets files be dropped on its host. `getTaker` gives nothing while they may not be. */
export class DropController {
  isOver = false;

  constructor(host: ReactiveControllerHost & HTMLElement, getTaker: () => ((files: File[]) => void) | undefined) {
    const handle = (event: DragEvent): void => {
      const take = getTaker();
      const isOurs = Boolean(take && event.dataTransfer?.types.includes('Files'));
      if (isOurs && event.type === 'drop' && !event.defaultPrevented) take?.([...(event.dataTransfer?.files ?? [])]);
      if (isOurs) event.preventDefault();
      this.isOver = isOurs && event.type === 'dragover';
      host.requestUpdate();
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) host.addEventListener(type, handle);
  }
}
