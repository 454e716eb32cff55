import { css } from 'lit';
import { ownHostOf } from '../../ui/renderers/portal.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import { boxesAround, scrollBy } from '../../ui/virtual-list/scrolling.js';
import { VirtualList } from '../../ui/virtual-list/virtual-list.js';

/** What lets a box grow with its content and run over pages. */
const UNBOUNDED =
  ';height:auto;min-height:fit-content;max-height:none;grid-template-rows:none;overflow:visible;position:static;inset:auto;transform:none;translate:none;contain:none;container-type:normal;'.replace(
    /\b;/g,
    '!important;',
  );

/** For the stream, and for each element of ours around it. */
const styles = css`
  @media print {
    :host {
      contain: none !important;
      container-type: normal !important;
      color-scheme: light !important;
    }
    :is(.main, .workspace) ~ *,
    .navigation,
    .dock,
    .launch,
    .icon-button,
    :is(.footer, header) > .button,
    .strut,
    .lifted::before {
      display: none !important;
    }
    .layer {
      display: block;
    }
    .bubble,
    .reasoning {
      max-block-size: none !important;
      mask: none !important;
    }
    .markdown :is(pre, .lines, th, td) {
      min-inline-size: 0 !important;
      white-space: pre-wrap;
      overflow-wrap: anywhere;
    }
    .markdown .long,
    [data-vast] .lines {
      inline-size: auto !important;
    }
    .long tr {
      grid: none / auto-flow 1fr;
    }
    tr {
      break-inside: avoid;
    }
  }
`;

/** The lists of messages that are in the page. */
const conversations = new Set<Element>();

/** Lets each conversation on show, and every box around it, take its full height until printing is over. */
function unfold(): void {
  const shown = [...conversations].filter((messages) => messages.checkVisibility({ visibilityProperty: true }));
  const boxes = [...new Set(shown.flatMap(boxesAround) as HTMLElement[])].map((box) => ({
    box,
    css: box.style.cssText,
    top: box.scrollTop,
    // A launcher floats in the top layer, where it would cover the page's own text.
    floats: box.matches('[popover=manual]:popover-open'),
  }));
  const windowLists = VirtualList.drawAll();
  for (const { box, floats } of boxes) {
    const host = ownHostOf(box);
    if (host) adoptStyles(host, styles);
    if (floats) box.hidePopover();
    box.style.cssText += UNBOUNDED;
  }
  const restore = (): void => {
    for (const { box, css, floats } of boxes) {
      box.style.cssText = css;
      if (floats) box.showPopover();
    }
    for (const { box, top } of boxes) scrollBy(box, top - box.scrollTop);
    windowLists();
  };
  addEventListener('afterprint', restore, { once: true });
}

/** Makes a conversation print whole for as long as it is connected. */
export function printWhole(messages: Element, isConnected: boolean): void {
  conversations[isConnected ? 'add' : 'delete'](messages);
  (conversations.size ? addEventListener : removeEventListener)('beforeprint', unfold);
}
