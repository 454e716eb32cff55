import { keyOf } from '../../core/store/records.js';
import { holdsWaiting, type Message } from '../../core/transcript.js';
import { sameFields } from '../../ui/element/same-fields.js';
import { latestWithOutput } from '../../ui/views/streaming-part.js';
import type { Row } from '../../ui/virtual-list/row-set.js';
import { VirtualList } from '../../ui/virtual-list/virtual-list.js';
import type { ListOptions, RowInfo, StreamContext } from './message-context.js';
import { renderMessage, renderNested } from './message-view.js';
import { type RowInfos, rowInfosAround } from './row-info.js';
import { lengthOf, messageAt, type Thread, threadOf } from './thread.js';

const ESTIMATE_PX = 160;

export const keyOfMessage = (message: Message | undefined): string | undefined =>
  message && (keyOf(message) ?? message.id);

/** Draws a thread's messages as the rows of a virtual list. A token costs one row's template and visits no history. */
export class MessageList {
  readonly list: VirtualList;
  thread = threadOf([]);
  #context?: StreamContext;
  #infos?: RowInfos;
  readonly #drawn = new WeakMap<Row, { message: Message; info: RowInfo; context: StreamContext }>();

  constructor(private readonly options: ListOptions) {
    this.list = new VirtualList(Object.assign(document.createElement('div'), { className: 'messages' }), {
      ...options,
      tag: 'div',
      estimate: ESTIMATE_PX,
      growsAtStart: true,
      draw: (row) => this.#draw(row),
      pinned: () => {
        const { history, turn, waiting } = this.thread;
        const asking = waiting?.length === 0 ? [] : turn.filter(({ parts }) => parts.some(holdsWaiting));
        const kept = [latestWithOutput(turn) as Message, ...asking];
        return [history.length - 1, ...kept.map((message) => history.length + turn.lastIndexOf(message))];
      },
    });
  }

  show(thread: Thread, context: StreamContext): void {
    const { history, turn, branches, waiting } = this.thread;
    const isNewContext = !sameFields(context, this.#context);
    const keepsHistory =
      !isNewContext &&
      thread.history === history &&
      thread.branches === branches &&
      thread.turn.length * turn.length > 0;
    if (isNewContext) this.#context = context;
    this.thread = thread;
    this.#infos = undefined;
    this.list.setItems(lengthOf(thread), (index) => keyOfMessage(messageAt(thread, index)));
    for (const row of this.list.rows.all) if (!keepsHistory || row.index >= history.length) this.#draw(row);
    if (thread.waiting?.length && thread.waiting !== waiting) this.list.refresh();
  }

  /** Draws a message, wherever the view is, and gives its element. */
  reach(index: number): HTMLElement {
    const row = this.list.reach(index);
    this.#draw(row, true);
    return row.element;
  }

  #draw(row: Row, isForced = false): void {
    const [message, context] = [messageAt(this.thread, row.index), this.#context];
    if (!message || !context) return;
    const info =
      this.#infos?.(row.index) ??
      ((this.#infos = rowInfosAround(this.thread, row.index, context.renderers))(row.index) as RowInfo);
    const last = this.#drawn.get(row);
    if (!isForced && last?.message === message && last.context === context && sameFields(info, last.info)) return;
    this.#drawn.set(row, { message, info, context });
    const redraw = (): unknown => this.list.rows.all.includes(row) && this.#draw(row, true);
    this.list.rows.render(
      row,
      renderMessage(message, {
        ...context,
        ...info,
        row: row.element,
        listOptions: this.options,
        redraw,
        renderNested,
      }),
    );
  }
}
