import type { LitElement } from 'lit';
import { markAsOwn } from '../renderers/portal.js';
import { untilDisconnected } from './connection-signal.js';
import { keepBox } from './keep-box.js';
import { dropRepeatPress } from './keys.js';
import { outlastTranslation } from './translation.js';

/** Prepares an element for what sites do around it. Call it each time that the element is connected. */
export function joinPage(host: LitElement): void {
  markAsOwn(host);
  keepBox(host);
  outlastTranslation(host.renderRoot, untilDisconnected(host));
  host.addEventListener('keydown', dropRepeatPress);
}
