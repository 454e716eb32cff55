import { html, type TemplateResult } from 'lit';
import type { CallState } from '../../core/store/life-cycle.js';
import { icon, type IconName } from './icons.js';
import type { Translate } from '../strings/strings.js';

/** A status as it is drawn. `paused` is work that is under way while no run is live, so it must not spin. */
export type ShownStatus = CallState | 'paused';

const ICONS: Record<ShownStatus, IconName> = {
  streaming: 'dashedRing',
  pending: 'dashedRing',
  running: 'spinner',
  paused: 'paused',
  waiting_confirmation: 'shield',
  completed: 'check',
  failed: 'alert',
  denied: 'barred',
  canceled: 'square',
  mayHaveRun: 'alert',
  expired: 'dash',
  needsAnswer: 'chat',
  answered: 'chat',
};

/** A host's own data may hold a status that there is no picture for. */
export function knownStatus(status: string): ShownStatus {
  return Object.hasOwn(ICONS, status) ? (status as ShownStatus) : 'pending';
}

export const statusLabel = (t: Translate, status: ShownStatus): string =>
  t(status === 'expired' ? 'expiredState' : status);

/** The icon of a call's, task's or question's status, in its colour. */
export function statusIcon(status: ShownStatus, name: IconName = ICONS[status]): TemplateResult {
  return html`<span class="status" data-status=${status}>${icon(name)}</span>`;
}
