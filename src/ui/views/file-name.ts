import { html, type TemplateResult } from 'lit';

/** A file's name in a chip. A long one is cut before its extension. */
export function fileName(name: string): TemplateResult {
  const [, stem = name, extension] = /^(.{9,}?)((?:\.tar)?\.\w{1,10})$/.exec(name) ?? [];
  return html`<bdi class="file-name"><span class="truncate">${stem}</span>${extension}</bdi>`;
}
