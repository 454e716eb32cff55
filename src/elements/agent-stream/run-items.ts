import { nothing } from 'lit';
import { holdsWaiting, type Message, type Part } from '../../core/transcript.js';
import { viewKeyAt } from '../../ui/views/disclosure.js';
import { isFoldable, MIN_FOLDED } from './call-folds.js';
import type { MessageContext } from './message-context.js';
import { renderPart } from './part-views.js';

export interface PartItem {
  key: string;
  part: Part;
  usedKey: string;
  isShown: boolean;
  folds: boolean;
  waits: boolean;
}

/** The line that stands for completed calls in a row. */
export interface FoldItem {
  key: string;
  count: number;
  isInUse: boolean;
}

export type RunItem = PartItem | FoldItem;

/** Lists the rows of a long message. What it learns of a part it keeps, so a further call costs one comparison for each. */
export class RunItems {
  #known: PartItem[] = [];
  #context?: MessageContext;

  /** A fold that holds a part with one of the `wanted` keys is opened. */
  read(message: Message, context: MessageContext, wanted: readonly (string | undefined)[]): RunItem[] {
    const { choices } = context.viewState;
    if (context.revision !== this.#context?.revision || context.renderers !== this.#context.renderers) this.#known = [];
    this.#context = context;
    const items: RunItem[] = [];
    let run: PartItem[] = [];
    const endRun = (): void => {
      const count = run.length;
      let isOpen = true;
      if (count >= MIN_FOLDED) {
        const key = `${run[0]?.key}:calls`;
        const isInUse = run.some(({ usedKey }) => choices.get(usedKey));
        if (wanted.length && run.some((item) => wanted.includes(item.key))) choices.set(key, true);
        isOpen = choices.get(key) ?? isInUse;
        items.push({ key, count, isInUse });
      }
      if (isOpen) for (const item of run) items.push(item);
      if (count) run = [];
    };
    message.parts.forEach((part, index) => {
      let item = this.#known[index];
      // Whether a task or an artifact has anything to show depends on the rest of the conversation.
      if (item?.part !== part || part.type === 'task' || part.type === 'artifact')
        item = this.#known[index] = itemAt(message, index, context);
      if (!item.isShown) return;
      if (item.folds) return run.push(item);
      endRun();
      items.push(item);
    });
    endRun();
    return items;
  }
}

function itemAt(message: Message, index: number, context: MessageContext): PartItem {
  const part = message.parts[index] as Part;
  const key = viewKeyAt(message, index);
  return {
    key,
    part,
    usedKey: `${key}:used`,
    isShown: renderPart(part, key, message, context) !== nothing,
    folds: isFoldable(part, context),
    waits: holdsWaiting(part),
  };
}
