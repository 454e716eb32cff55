// The lines above the composer's box.
import { html, nothing, type TemplateResult } from 'lit';
import type { AgentError } from '../../core/errors.js';
import type { Delay } from '../../core/events.js';
import type { Tray } from '../../session/pending-files.js';
import type { ClockController } from '../../ui/controllers/clock-controller.js';
import { errorText, formatDuration, formatList } from '../../ui/strings/format.js';
import type { Translate } from '../../ui/strings/strings.js';
import { iconButton } from '../../ui/views/icon-button.js';
import { icon } from '../../ui/views/icons.js';
import { loadFailure } from '../../ui/views/when-loaded.js';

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

export function renderStorageError(
  error: AgentError,
  t: Translate,
  retry: () => void,
  dismiss: () => void,
): TemplateResult {
  return html`<p part="notice">
    ${icon('alert')}<span title=${error.params?.detail ?? ''}>${errorText(t, error)}</span>${/failed|full/.test(error.code) ? html`<button type="button" class="button" @click=${retry}>${t('retry')}</button>` : nothing}${iconButton(t('dismiss'), 'close', dismiss)}
  </p>`;
}

/** Files that wait for the code that checks them. If that could not be loaded, they stay, with Retry. */
export function renderUncheckedFiles(
  { unchecked }: Tray,
  failedLoad: unknown,
  t: Translate,
  remove: () => void,
): unknown {
  if (!unchecked.length) return nothing;
  const name = formatList(
    t,
    unchecked.map((file) => file.name),
  );
  return html`<div part="notice">
    ${icon('file')}<div class="unchecked"><bdi>${name}</bdi>${failedLoad ? loadFailure(failedLoad, t) : nothing}</div>${failedLoad ? nothing : icon('spinner')}
    ${iconButton(t('removeFile', { name }), 'close', remove)}
  </div>`;
}
