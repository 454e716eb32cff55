import { css } from 'lit';
import { ownHostOf } from '../../ui/renderers/portal.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import { boxesAround } from '../../ui/virtual-list/scrolling.js';

/** What lets a box grow with its content and run over pages. */
const UNBOUNDED =
  ';height:auto;min-height:fit-content;max-height:none;overflow:visible;position:static;transform:none;translate:none;contain:none;container-type:normal;'.replace(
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
    .footer > .button,
    .strut,
    .lifted::before {
      display: none !important;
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

/** The boxes that are unfolded, each with its way back. Two conversations may be in the same box. */
const unfolded = new Map<HTMLElement, () => void>();

function restore(): void {
  // Offsets are put back in the second round, when every box has its size again.
  for (const round of [unfolded, unfolded]) round.forEach((undo) => undo());
  unfolded.clear();
}

/** Lets a conversation and every box around it take their full height, until printing is over. */
export function unfoldForPrint(messages: HTMLElement): void {
  if (!messages.checkVisibility({ visibilityProperty: true })) return;
  const boxes = (boxesAround(messages) as HTMLElement[]).filter((box) => !unfolded.has(box));
  for (const box of boxes) {
    const [{ cssText }, top] = [box.style, box.scrollTop];
    // A launcher floats in the top layer, where it would cover the page's own text.
    const floats = box.matches('[popover=manual]:popover-open');
    if (floats) box.hidePopover();
    unfolded.set(box, () => {
      box.style.cssText = cssText;
      if (floats) box.togglePopover(true);
      box.scrollTo({ top, behavior: 'instant' });
    });
  }
  for (const box of boxes) {
    const host = ownHostOf(box);
    if (host) adoptStyles(host, styles);
    box.style.cssText += UNBOUNDED;
  }
  // In the capture phase, the boxes are back before any list looks for its place.
  addEventListener('afterprint', restore, true);
}
