import { html, nothing, type TemplateResult } from 'lit';
import type { ThreadInfo } from '../../core/threads.js';
import { icon } from '../../ui/views/icons.js';
import type { StringKey, Translate } from '../../ui/strings/strings.js';
import { isRepeatClick } from '../../ui/element/events.js';
import { isImeKey } from '../../ui/element/keys.js';
import '../../features/history/strings.js';

export type RowMode = 'menu' | 'rename';

export interface RowActions {
  open(id: string): void;
  /** Changes what a row shows, and puts focus in it. */
  setMode(id: string, mode?: RowMode): void;
  rename(info: ThreadInfo, title: string, keepsFocus: boolean): void;
  save(info: ThreadInfo, format: 'json' | 'md'): void;
  delete(info: ThreadInfo): void;
}

export interface RowView {
  t: Translate;
  actions: RowActions;
  formatDate(time: number): string;
  currentId?: string;
  /** The one row that Tab stops at. */
  activeId?: string;
  mode?: RowMode;
}

export const nameOf = ({ title, preview }: ThreadInfo, t: Translate): string => title || preview || t('untitled');

/** The time for today, the day for this year, and otherwise the whole date. */
export function dateFormatter({ locale }: Translate): (time: number) => string {
  const now = new Date();
  const [clock, day, whole] = (
    [{ timeStyle: 'short' }, { month: 'short', day: 'numeric' }, { dateStyle: 'medium' }] as const
  ).map((options) => new Intl.DateTimeFormat(locale, options));
  return (time) => {
    const date = new Date(time);
    const format =
      date.toDateString() === now.toDateString() ? clock : date.getFullYear() === now.getFullYear() ? day : whole;
    return (Number(date) && format?.format(date)) || '';
  };
}

function renderField(info: ThreadInfo, { t, actions }: RowView): TemplateResult {
  const save = (event: Event): void =>
    actions.rename(info, (event.target as HTMLInputElement).value, event.type === 'keydown');
  const handleKeydown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || isImeKey(event)) return;
    event.preventDefault();
    save(event);
  };
  return html`<input dir="auto" aria-label=${t('rename')} value=${nameOf(info, t)} @keydown=${handleKeydown} @blur=${save} />`;
}

export function renderRow(info: ThreadInfo, view: RowView): TemplateResult {
  const { t, actions } = view;
  const { id } = info;
  const name = nameOf(info, t);
  const isActive = id === view.activeId;
  const mode = isActive ? view.mode : undefined;
  const tabIndex = isActive ? 0 : -1;
  const item = (label: StringKey, act: () => void): TemplateResult =>
    html`<button type="button" class="button ${label}" @click=${(event: Event) => isRepeatClick(event) || act()}>${t(label)}</button>`;
  return html`<div part="thread" class="row" data-id=${id}>${
    mode === 'rename'
      ? renderField(info, view)
      : html`<button type="button" class="open" tabindex=${tabIndex} title=${name} aria-current=${id === view.currentId} @click=${(event: Event) => isRepeatClick(event) || actions.open(id)}>
          <bdi class="truncate">${name}</bdi> <small class="muted">${view.formatDate(info.updatedAt)}</small>
        </button>
        <button type="button" class="icon-button" tabindex=${tabIndex} aria-label=${t('threadActions', { name })} aria-expanded=${mode === 'menu'}
          @click=${() => actions.setMode(id, mode ? undefined : 'menu')}>${icon('more')}</button>`
  }${
    mode === 'menu'
      ? html`<div class="menu">
          ${item('rename', () => actions.setMode(id, 'rename'))}
          ${item('exportJson', () => actions.save(info, 'json'))}
          ${item('exportMarkdown', () => actions.save(info, 'md'))}
          ${item('deleteThread', () => actions.delete(info))}
        </div>`
      : nothing
  }</div>`;
}
