import { html, nothing, type TemplateResult } from 'lit';
import type { ThreadInfo } from '../../core/threads.js';
import { icon } from '../../ui/views/icons.js';
import type { StringKey, Translate } from '../../ui/strings/strings.js';
import { isRepeatClick } from '../../ui/element/events.js';
import { isImeKey } from '../../ui/element/keys.js';
import type { Snippet } from './snippet.js';
import type { ThreadSearch } from './thread-search.js';
import '../../features/history/strings.js';

export type RowMode = 'menu' | 'rename';

export interface RowActions {
  open(id: string): void;
  /** Changes what a row shows, and puts focus in it. */
  setMode(id: string, mode?: RowMode): void;
  rename(info: ThreadInfo, title: string, keepsFocus: boolean): void;
  pin(info: ThreadInfo): void;
  retry(info: ThreadInfo): void;
  save(info: ThreadInfo, format: 'json' | 'md'): void;
  delete(info: ThreadInfo): void;
}

export interface RowView {
  t: Translate;
  actions: RowActions;
  search: ThreadSearch;
  formatDate(time: number): string;
  currentId?: string;
  /** The one row that Tab stops at. */
  activeId?: string;
  mode?: RowMode;
}

export const nameOf = ({ title, preview }: ThreadInfo, t: Translate): string => title || preview || t('untitled');

const marked = ([before, match, after]: Snippet): TemplateResult =>
  html`${before}<mark part="match">${match}</mark>${after}`;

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
  const { t, actions, search } = view;
  const { id, problem } = info;
  const name = nameOf(info, t);
  const [match, snippet] = [search.matchIn(name), search.snippetFor(info)];
  const isActive = id === view.activeId;
  const mode = isActive ? view.mode : undefined;
  const tabIndex = isActive ? 0 : -1;
  const item = (label: StringKey, act: () => void): TemplateResult =>
    html`<button type="button" class="button ${label}" @click=${(event: Event) => isRepeatClick(event) || act()}>${t(label)}</button>`;
  return html`<div part="thread" class="row" data-id=${id}>${
    mode === 'rename'
      ? renderField(info, view)
      : html`<button type="button" class="open" tabindex=${tabIndex} title=${name} aria-current=${id === view.currentId} @click=${(event: Event) => isRepeatClick(event) || actions.open(id)}>
          <bdi class="truncate">${match ? marked(match) : name}</bdi>
          ${snippet ? html`<span part="snippet" class="muted" dir="auto">${marked(snippet)}</span>` : nothing}
          <small class="muted">${info.isCopy ? `${t('threadCopy')} · ` : ''}${view.formatDate(info.updatedAt)}</small>
        </button>
        <button type="button" class="icon-button" tabindex=${tabIndex} aria-label=${t('threadActions', { name })} aria-expanded=${mode === 'menu'}
          @click=${() => actions.setMode(id, mode ? undefined : 'menu')}>${icon('more')}</button>`
  }${
    problem
      ? html`<p part="problem">${icon('alert')}<span>${t(problem === 'unsaved' ? 'threadUnsaved' : 'threadUnloaded')}</span>${item('retry', () => actions.retry(info))}</p>`
      : nothing
  }${
    mode === 'menu'
      ? html`<div class="menu">
          ${item('rename', () => actions.setMode(id, 'rename'))}
          ${item(info.pinned ? 'unpinThread' : 'pinThread', () => actions.pin(info))}
          ${item('exportJson', () => actions.save(info, 'json'))}
          ${item('exportMarkdown', () => actions.save(info, 'md'))}
          ${item('deleteThread', () => actions.delete(info))}
        </div>`
      : nothing
  }</div>`;
}
