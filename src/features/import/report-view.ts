import { isRepeatClick } from '../../toolkit/messages.js';
import { html, nothing, type StringKey, type Translate } from '../../toolkit/ui.js';
import type { ImportJob } from './job.js';
import type { FileFault } from './report.js';
import './report-strings.js';

const FAULTS: Record<FileFault, StringKey> = {
  zip: 'importZip',
  notJson: 'importNotJson',
  noConversations: 'importNoConversations',
  cutOff: 'importCutOff',
  unreadable: 'importUnreadable',
};

const SKIPPED = [
  ['known', 'importSkippedKnown'],
  ['empty', 'importSkippedEmpty'],
  ['damaged', 'importSkippedDamaged'],
  ['expired', 'importSkippedExpired'],
  ['missingFiles', 'importMissingFiles'],
  ['leftOut', 'importLeftOut'],
] as const;

function renderOutcome({ report, isCanceled }: ImportJob, t: Translate): unknown {
  const { imported, unsaved, faults } = report;
  const line = (text: string, className = ''): unknown => html`<p class=${className}>${text}</p>`;
  const skipped = SKIPPED.filter(([field]) => report[field]);
  // A file that gave nothing at all says so itself.
  const hasTotal = imported || skipped.length || !faults.length;
  return [
    hasTotal ? line(imported ? t('importDone', { count: imported }) : t('importNone')) : nothing,
    unsaved ? line(t('importUnsaved', { count: unsaved }), 'import-fault') : nothing,
    isCanceled ? line(t('importCanceled'), 'muted') : nothing,
    skipped.map(([field, key]) => line(t(key, { count: report[field] }), 'muted')),
    faults.map(({ name, fault }) => line(t(FAULTS[fault], { name }), 'import-fault')),
  ];
}

/** Progress, and then the report. Both have the same live region and button, so the end is announced and focus stays. */
export function renderJob(job: ImportJob, t: Translate, dismiss: () => void): unknown {
  const { file, report } = job;
  const running = file && t('importRunning', { name: file.name });
  const press = (event: Event): unknown => isRepeatClick(event) || (file ? job.cancel() : dismiss());
  return html`<div part="notice" class="import">
    <div class="import-lines" role="status">${running ? html`<p>${running}</p>` : renderOutcome(job, t)}</div>
    ${running ? html`<progress aria-label=${running} value=${report.read / (report.size || 1)}></progress>` : nothing}
    <button type="button" class="button" @click=${press}>${t(file ? 'importCancel' : 'dismiss')}</button>
  </div>`;
}
