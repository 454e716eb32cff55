import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import {
  chipStyles,
  type EditedMessage,
  fileName,
  isRepeatClick,
  onEscape,
  onSendKey,
  type Services,
} from '../../toolkit/messages.js';
import { iconButton, type StringKey } from '../../toolkit/ui.js';
import { styles } from './editing.styles.js';
import './strings.js';

function renderButtons({ t, send }: EditedMessage, label: StringKey, cancel: () => void): TemplateResult {
  return html`<div class="buttons">
    <button type="button" class="button outlined" @click=${cancel}>${t('cancelEdit')}</button>
    <button type="button" class="button primary" @click=${(event: Event) => isRepeatClick(event) || send()}>${t(label)}</button>
  </div>`;
}

function renderFiles({ t, message, state, change }: EditedMessage): unknown {
  const files = state.files ?? message.parts.filter((part) => part.type === 'file');
  return files.map((file) => {
    const name = file.name || t('file');
    const remove = (event?: Event): unknown =>
      isRepeatClick(event as Event) || change({ files: files.filter((other) => other !== file) }, '.editor textarea');
    return html`<span class="chip">${fileName(name)}${iconButton(t('removeFile', { name }), 'close', remove)}</span>`;
  });
}

export default {
  styles: [chipStyles, styles],

  renderEditor(edited) {
    const { t, state, change, send } = edited;
    const cancel = (): void => change({ draft: undefined, isAsking: false }, '.again button');
    return html`<div part="editor" class="editor" @keydown=${onEscape(cancel)}>
      <div class="kept">${renderFiles(edited)}</div>
      <textarea dir="auto" aria-label=${t('editMessage')} .value=${live(state.draft)} @keydown=${onSendKey(send)}
        @input=${({ target }: Event) => (state.draft = (target as HTMLTextAreaElement).value)}></textarea>
      ${state.isAsking ? nothing : renderButtons(edited, 'sendEdit', cancel)}
    </div>`;
  },

  renderWarning(edited) {
    const warning = edited.t('leavesApproved');
    const cancel = (): void => edited.change({ isAsking: false }, '.editor textarea, .again button');
    return html`<div class="card leaving" role="alertdialog" aria-label=${warning} @keydown=${onEscape(cancel)}>
      ${warning}${renderButtons(edited, 'goOn', cancel)}
    </div>`;
  },

  renderStepper(t, position, count, step) {
    const stepBy = (by: number): (() => void) | undefined =>
      position + by >= 0 && position + by < count ? () => step(by) : undefined;
    return html`<span part="versions" class="stepper" role="group" aria-label=${t('versionNumber', { position: position + 1, count })}>
      ${iconButton(t('previousVersion'), 'back', stepBy(-1))}<span dir="ltr">${[position + 1, count].map((number) => number.toLocaleString(t.locale)).join(' / ')}</span>${iconButton(t('nextVersion'), 'chevron', stepBy(1))}
    </span>`;
  },
} satisfies Services['editing'];
