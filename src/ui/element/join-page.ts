import type { LitElement } from 'lit';
import { markAsOwn } from '../renderers/portal.js';
import { keepBox } from './keep-box.js';
import { dropRepeatPress } from './keys.js';
import { outlastTranslation } from './translation.js';

/** Prepares a connected element for what sites do around it. Calling it again does no harm. */
export function joinPage(host: LitElement): void {
  markAsOwn(host);
  keepBox(host);
  outlastTranslation(host.renderRoot);
  host.addEventListener('keydown', dropRepeatPress);
}
