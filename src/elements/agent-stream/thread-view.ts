import type { LitElement, ReactiveController } from 'lit';
import type { ThreadList } from '../../core/threads.js';
import type { ViewState } from '../../session/view-state.js';
import { viewKeyOf } from '../../ui/views/disclosure.js';
import { scrollBy, viewportOf } from '../../ui/virtual-list/scrolling.js';
import type { VirtualList } from '../../ui/virtual-list/virtual-list.js';
import { FollowController } from './follow-controller.js';
import { drawGrowth } from './growth.js';
import type { StreamContext } from './message-context.js';
import { keyOfMessage, MessageList } from './message-list.js';
import { printWhole } from './print.js';
import { lengthOf, messageAt, messagesOf, type Thread, threadOf } from './thread.js';

/** An earlier page is asked for when the view comes this near to the first message. */
const NEAR_START_PX = 1200;

/** Decides where in a thread the view is: at its end, at a user message just sent, or wherever the reader has gone. */
export class ThreadView implements ReactiveController {
  readonly follow: FollowController;
  thread = threadOf([]);
  /** The next change of the latest user message is a step between versions, which leaves the view where it is. */
  isStepping = false;
  pages?: ThreadList;
  /** Other rows may be drawn now. */
  onScroll?: () => void;
  #messages?: MessageList;
  /** The first message as it was when the page before it was last asked for. A page that failed is not asked for again. */
  #pagedFrom?: string;
  #lifted?: Element;
  #stopReveals?: () => void;

  constructor(private readonly host: LitElement) {
    this.follow = new FollowController(host, () => this.#goToStart());
    host.addController(this);
  }

  get messages(): MessageList {
    return (this.#messages ??= new MessageList({
      isAtEnd: () => this.follow.check(),
      onArranged: () => this.follow.settle(),
      onScroll: () => {
        this.#loadEarlierIfNear();
        this.onScroll?.();
      },
    }));
  }

  get list(): VirtualList {
    return this.messages.list;
  }

  hostConnected(): void {
    this.list.setConnected(true);
    printWhole(this.list.element, true);
  }

  hostDisconnected(): void {
    this.list.setConnected(false);
    printWhole(this.list.element, false);
    this.#stopReveals?.();
  }

  show(thread: Thread, pages: ThreadList | undefined, context: StreamContext): void {
    const { follow, messages, thread: before } = this;
    const lastUserKey = keyOfMessage(before.history.at(-1));
    const at = thread.history.length - 1;
    const isNewUserMessage = keyOfMessage(thread.history[at]) !== lastUserKey;
    const isAppended = lastUserKey && keyOfMessage(thread.history[before.history.length - 1]) === lastUserKey;
    const isSent =
      at >= 0 &&
      (isNewUserMessage
        ? thread.running || (isAppended && !this.isStepping)
        : thread.running && this.#isRegenerating(thread));
    this.thread = thread;
    this.pages = pages;
    if (isNewUserMessage || isSent) this.#lifted?.classList.remove('lifted');
    if (isNewUserMessage && !isSent && !this.isStepping) follow.reset();
    this.isStepping = false;
    if (isSent) follow.resume();
    const waiting = thread.waiting?.length ?? 0;
    if (thread.waiting !== before.waiting) follow.noteRequests(waiting > 0, waiting < (before.waiting?.length ?? 0));
    messages.show(thread, context);
    if (isSent && follow.isBounded) {
      (this.#lifted = messages.reach(at)).classList.add('lifted');
      follow.resume();
    }
    this.#stopReveals?.();
    if (this.host.isConnected)
      this.#stopReveals = context.viewState.onReveal((key) => this.#reveal(key, context.viewState));
  }

  /** Shows a thread without an update of the stream if all that is new is more text, and says whether it did. */
  grow(thread: Thread): boolean {
    const { isAway, hasNews } = this.follow;
    // The first news for a reader who is away marks the scroll button.
    if ((isAway && !hasNews) || !drawGrowth(this.host, this.thread, thread)) return false;
    this.thread = this.messages.thread = thread;
    return true;
  }

  /** Stops following, draws a message, and gives its element. */
  reach(index: number): HTMLElement {
    this.follow.release();
    return this.messages.reach(index);
  }

  scrollBy(distance: number): void {
    scrollBy(viewportOf(this.list.element).scroller, distance);
    this.follow.settle();
    this.list.refresh();
  }

  /** The answer to the same user message has begun again. */
  #isRegenerating({ branches, turn }: Thread): boolean {
    return !this.thread.running && (branches !== this.thread.branches || !turn.length);
  }

  #goToStart(): void {
    if (!lengthOf(this.thread)) return;
    this.reach(0);
    const { scroller, top } = viewportOf(this.list.element);
    scrollBy(scroller, this.follow.isBounded ? -scroller.scrollTop : -top);
  }

  /** The card takes focus and scrolls by itself, once it is drawn. */
  #reveal(key: string, viewState: ViewState): void {
    const index = messagesOf(this.thread).findLastIndex(({ parts }) => parts.some((part) => viewKeyOf(part) === key));
    if (index >= 0 && viewState.revealing === key) this.reach(index);
  }

  #loadEarlierIfNear(): void {
    const { element } = this.list;
    const view = this.thread.hasEarlier && element.offsetHeight ? viewportOf(element) : undefined;
    const isNearStart = view && view.top < NEAR_START_PX && view.bottom > 0;
    const first = keyOfMessage(messageAt(this.thread, 0));
    if (isNearStart && first !== this.#pagedFrom) void this.pages?.loadEarlier();
    this.#pagedFrom = isNearStart ? first : undefined;
  }
}
