import { html, nothing, type TemplateResult } from 'lit';
import { isRecord, toText } from '../../core/json/json.js';
import { stateOfCall } from '../../core/store/life-cycle.js';
import type { Progress, ToolPart } from '../../core/transcript.js';
import type { ClockController } from '../../ui/controllers/clock-controller.js';
import { errorText, formatDuration, truncate } from '../../ui/strings/format.js';
import type { Translate } from '../../ui/strings/strings.js';

export const SUMMARY_LENGTH = 200;
const TIMER_DELAY_MS = 2000;

/** The argument that says most about a call: its first text. A progress message or a reason for denial comes before that. */
export function summaryOf({ status, approval, input, progress }: ToolPart, given?: string): string {
  if (status === 'running' && progress?.message) return truncate(toText(progress.message), SUMMARY_LENGTH);
  if (status === 'denied' && approval?.reason) return approval.reason;
  const values = isRecord(input) ? Object.values(input) : [input];
  const main =
    given ??
    values.find((value) => typeof value === 'string' && value) ??
    values.find((value) => typeof value === 'number');
  return truncate(toText(main), SUMMARY_LENGTH);
}

/** Without a total, the bar says only that something is moving. */
export function progressBar({ progress, total = 0, message }: Progress, title: string): TemplateResult {
  return html`<progress part="progress" aria-label=${title} aria-valuetext=${message ?? nothing} max=${total > 0 ? total : 1} value=${total > 0 ? progress : nothing}></progress>`;
}

/** What the reader has to know about a call that ended without a result, whether or not its card is open. */
export function adviceOn(call: ToolPart, t: Translate): string | undefined {
  const state = stateOfCall(call);
  if (state === 'mayHaveRun') return t('noResultCame');
  if (state === 'expired') return t('approval_expired');
  return state === 'canceled' && call.cause ? errorText(t, call.cause) : undefined;
}

/** How long a call took, or has been running. */
export function timeOf({ status, startedAt, finishedAt }: ToolPart, t: Translate, clock: ClockController): string {
  if (startedAt == null) return '';
  if (status === 'completed') return finishedAt == null ? '' : formatDuration(t, finishedAt - startedAt);
  const elapsed = status === 'running' ? clock.now() - startedAt : 0;
  return elapsed < TIMER_DELAY_MS ? '' : formatDuration(t, Math.floor(elapsed / 1000) * 1000);
}
