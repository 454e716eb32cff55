// The lines above the composer's box.
import { html, nothing, type TemplateResult } from 'lit';
import type { AgentError } from '../../core/errors.js';
import type { Delay } from '../../core/events.js';
import type { Tray } from '../../session/pending-files.js';
import type { ClockController } from '../../ui/controllers/clock-controller.js';
import { errorText, formatDuration } from '../../ui/strings/format.js';
import type { Translate } from '../../ui/strings/strings.js';
import { iconButton } from '../../ui/views/icon-button.js';
import { icon } from '../../ui/views/icons.js';

const DELAY_TEXTS = { stalled: 'delayStalled', reconnecting: 'delayReconnecting', held: 'delayHeld' } as const;

export function renderPendingSend(t: Translate): TemplateResult {
  return html`<p part="notice">${icon('paused')}${t('sendIsDue')}</p>`;
}

export function renderDelay(delay: Delay, clock: ClockController, t: Translate): TemplateResult {
  const left = delay.reason === 'held' && Math.ceil((delay.until - clock.now()) / 1000) * 1000;
  // The countdown is hidden from the live region, which would announce every second of it.
  return html`<p part="notice">
    ${icon('paused')}${t(DELAY_TEXTS[delay.reason])}
    <span aria-hidden="true">${left ? formatDuration(t, left) : ''}</span>
  </p>`;
}

export function renderStorageError(error: AgentError, t: Translate, dismiss: () => void): TemplateResult {
  return html`<p part="notice">
    ${icon('alert')}<span title=${error.params?.detail ?? ''}>${errorText(t, error)}</span>${iconButton(t('dismiss'), 'close', dismiss)}
  </p>`;
}

export function renderFileErrors({ files, refusals }: Tray, t: Translate, dismiss: () => void): unknown {
  const errors = [...refusals, ...files.flatMap(({ error }) => error ?? [])];
  if (!errors.length) return nothing;
  return html`<div part="notice" role="alert">
    ${icon('alert')}<span>${errors.map((error) => errorText(t, error)).join('\n')}</span>
    ${refusals.length ? iconButton(t('dismiss'), 'close', dismiss) : nothing}
  </div>`;
}
