import { html, nothing, type TemplateResult } from 'lit';
import { hasFailed, load, type Loadable, prefetch } from '../../core/registry/loadable.js';
import type { Translate } from '../strings/strings.js';

/** Says that something could not be loaded, with a button that tries again. */
export function loadFailure(loadable: Loadable<unknown>, t: (key: 'loadFailed' | 'retry') => string): TemplateResult {
  const retry = (): void => void load(loadable).catch(console.warn);
  return html`<p class="load-failure"><span role="alert">${t('loadFailed')}</span> <button type="button" class="button outlined" @click=${retry}>${t('retry')}</button></p>`;
}

/**
 * Draws something that may have to be loaded first. The library's elements draw again whenever a load ends, so this
 * needs no state. It gives `nothing` for what is not registered.
 */
export function whenLoaded<T>(
  loadable: Loadable<T> | undefined,
  t: Translate,
  draw: (value: T) => unknown,
  placeholder: unknown = nothing,
): unknown {
  if (!loadable) return nothing;
  const value = prefetch(loadable);
  return value ? draw(value) : hasFailed(loadable) ? loadFailure(loadable, t) : placeholder;
}
