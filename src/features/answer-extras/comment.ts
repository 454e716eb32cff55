import { type AnswerRow, onEscape, onSendKey } from '../../toolkit/messages.js';
import { html, icon, iconButton } from '../../toolkit/ui.js';
import './strings.js';
import { stateOf } from './whole-answer.js';

/** The field that follows a thumb, or else the comment that was sent, which opens that field again. */
export function renderComment(answerRow: AnswerRow): unknown {
  const { feedback, host, row, markdown } = answerRow;
  if (!feedback?.rating) return undefined;
  const { t } = markdown;
  const { rating, ratingComment: comment, isCommenting } = feedback;
  /** The text is kept here, since a long thread takes the row out of the page. */
  const state = stateOf('comment', answerRow) as { text?: string };

  /** The control that had focus is gone afterwards. */
  const moveFocus = async (): Promise<void> => {
    await host.updateComplete;
    const find = (selector: string): HTMLElement | null => row.querySelector(selector);
    (find('.comment textarea, button.comment') ?? find('.footer > [aria-pressed=true]'))?.focus();
  };
  const showField = (isShown: boolean): void => {
    state.text = undefined;
    feedback.showField(isShown);
    void moveFocus();
  };
  const submit = (): void => {
    const text = (state.text ?? comment ?? '').trim();
    if (text === (comment ?? '')) return showField(false);
    feedback.rate(rating, text);
    void moveFocus();
  };

  if (!isCommenting) {
    return comment
      ? html`<button part="comment" type="button" class="button comment" aria-label=${t('commentEdit', { comment })} @click=${() => showField(true)}>${icon('edit')}<bdi class="truncate">${comment}</bdi></button>`
      : undefined;
  }
  const close = (): void => showField(false);
  const keepText = ({ target }: { target: HTMLTextAreaElement }): unknown => (state.text = target.value);
  return html`<div part="comment" class="comment" @keydown=${onEscape(close)}>
    <textarea rows="1" dir="auto" aria-label=${t('comment')} placeholder=${t('commentHint')} .value=${state.text ?? comment ?? ''} @input=${keepText} @keydown=${onSendKey(submit)}></textarea>
    <button type="button" class="button outlined" @click=${submit}>${t('commentSubmit')}</button>
    ${iconButton(t('dismiss'), 'close', close)}
  </div>`;
}
