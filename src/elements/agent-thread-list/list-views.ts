import { html, nothing, type TemplateResult } from 'lit';
import type { ThreadInfo } from '../../core/threads.js';
import { fileField } from '../../ui/controllers/file-input.js';
import type { Translate } from '../../ui/strings/strings.js';
import { icon } from '../../ui/views/icons.js';
import { virtualItems } from '../../ui/virtual-list/virtual-items.js';
import type { RowFocus } from './row-focus.js';
import { datesFor } from './thread-dates.js';
import { ThreadImport } from './thread-import.js';
import { renderRow, type RowView } from './thread-row.js';
import '../../features/import/strings.js';

/** New chat and Import. */
export function renderHead(t: Translate, startNew: () => void, take: (files: File[]) => unknown): TemplateResult {
  const open = (event: Event): void => ((event.currentTarget as Element).nextElementSibling as HTMLElement).click();
  return html`<div class="head">
    <button part="new" type="button" class="button outlined" @click=${startNew}>${icon('plus')}${t('newChat')}</button>
    <button type="button" class="button" @click=${open}>${icon('upload')}${t('importThread')}</button>
    ${fileField(ThreadImport.accept, take)}
  </div>`;
}

/** A heading is drawn with the first row of its group, so that the virtual list and the keys know only rows. */
export function renderRows(focus: RowFocus, given: Pick<RowView, 't' | 'actions' | 'search' | 'currentId'>): unknown {
  const { rows } = focus;
  const { format, groupOf } = datesFor(given.t);
  // Focus goes to these two, so they are drawn wherever the list is scrolled to.
  const kept = [focus.activeId, given.currentId].map((id) => focus.indexOf(id));
  const activeId = rows[kept.find((index) => index >= 0) ?? 0]?.id;
  const view = { ...given, formatDate: format, activeId, mode: activeId === focus.activeId ? focus.mode : undefined };
  const draw = (info: ThreadInfo, index: number): TemplateResult => {
    const [group, previous] = [groupOf(info), rows[index - 1]];
    // Matches are not in the order of their dates.
    const isFirst = !given.search.isActive && group !== (previous && groupOf(previous));
    return html`${isFirst ? html`<h2 part="group" class="muted">${group}</h2>` : nothing}${renderRow(info, view)}`;
  };
  return virtualItems(rows, ({ id }) => id, draw, undefined, kept);
}
