import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { withoutMentionIds } from '../../../toolkit/core.js';
import { errorText, formatList, isRepeatClick, onEscape, onSendKey } from '../../../toolkit/messages.js';
import { html, icon, iconButton, nothing } from '../../../toolkit/ui.js';
import type { Composer } from '../composer.js';
import type { Queue, Queued } from './queue.js';
import '../strings.js';

/** More than a row shows. */
const SHOWN_LENGTH = 500;

function renderEditor(composer: Composer, queue: Queue, editing: NonNullable<Queue['editing']>): unknown {
  const { t } = composer.context;
  const end = (isSaved: boolean): void => {
    composer.host.focus();
    queue.endEdit(isSaved);
  };
  return html`<li class="editing" @keydown=${onEscape(() => end(false))}>
    <textarea dir="auto" aria-label=${t('queueText')} .value=${live(editing.text)} @keydown=${onSendKey(() => end(true))}
      @input=${({ target }: Event) => (editing.text = (target as HTMLTextAreaElement).value)}></textarea>
    ${iconButton(t('queueSave'), 'check', () => end(true))}${iconButton(t('queueCancel'), 'close', () => end(false))}
  </li>`;
}

function renderRow(composer: Composer, queue: Queue, { id, text, files, error }: Queued): unknown {
  const { host, root, context } = composer;
  const { t } = context;
  const written = withoutMentionIds(text);
  // The user's own words tell one message from another better than what they quote.
  const lines = written.split('\n');
  const shown =
    lines
      .filter((line) => !line.startsWith('>'))
      .join(' ')
      .trim() || written;
  const quoted = shown !== written && lines.find((line) => line.startsWith('>'));
  const namesOf = (some: Queued['files']): string =>
    formatList(
      t,
      some.map(({ name }) => name ?? '…'),
    );
  const lost = files.filter(({ url }) => !url);
  const problem = error ? errorText(t, error) : lost.length && t('queueLostFiles', { name: namesOf(lost) });
  /** The second click of a double click would land on the next row. Each button goes away, so focus moves first. */
  const press = (action: () => unknown) => (event?: Event) => {
    if (isRepeatClick(event as Event)) return;
    host.focus();
    action();
  };
  const edit = async (): Promise<void> => {
    if (queue.editing) queue.endEdit(true);
    queue.editing = { id, text: written };
    host.requestUpdate();
    await host.updateComplete;
    root.querySelector<HTMLElement>('.queue textarea')?.focus();
  };
  return html`<li>
    <div class="queued">
      ${quoted ? html`<span class="muted quoted"><bdi class="truncate">${quoted.slice(1, SHOWN_LENGTH)}</bdi></span>` : nothing}
      <bdi class="truncate" title=${written.slice(0, SHOWN_LENGTH)}>${shown.slice(0, SHOWN_LENGTH)}</bdi>
      ${files.length ? html`<span class="muted">${icon('attach')}<bdi class="truncate">${namesOf(files)}</bdi></span>` : nothing}
      ${problem ? html`<span class="problem" role="alert">${problem}</span>` : nothing}
    </div>
    ${iconButton(t('queueEdit'), 'edit', press(edit))}${iconButton(
      t('queueSendNow'),
      'arrowUp',
      press(() => queue.sendNow(id)),
    )}${iconButton(
      t('queueRemove'),
      'close',
      press(() => queue.remove(id)),
    )}
  </li>`;
}

export function renderQueue(composer: Composer, queue: Queue): unknown {
  const { t } = composer.context;
  const { items, editing } = queue;
  const heading = items.length ? t(queue.isHeld ? 'queueHeld' : 'queueCount', { count: items.length }) : '';
  const renderItem = (item: Queued): unknown =>
    item.id === editing?.id ? renderEditor(composer, queue, editing) : renderRow(composer, queue, item);
  // The heading is there before it has text, so that a screen reader hears of the first message. A click in the list
  // must not reach the box, which would move focus to its field.
  return html`<div class=${items.length ? 'queue' : 'visually-hidden'} @click=${(event: Event) => event.stopPropagation()}>
    <p aria-live="polite">${heading}</p>
    ${items.length ? html`<ol role="list" aria-label=${t('queue')}>${repeat(items, ({ id }) => id, renderItem)}</ol>` : nothing}
  </div>`;
}
