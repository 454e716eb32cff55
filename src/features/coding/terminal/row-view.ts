import { safeLink } from '../../../toolkit/messages.js';
import { html, nothing } from '../../../toolkit/ui.js';
import { type Row, sliceSpans, type Span, textOfRow } from './screen.js';

const ADDRESS = /\bhttps?:\/\/[^\s<>"'`]*[^\s<>"'`.,;:!?)\]}]/g;
const FLAGS = ['bold', 'dim', 'italic', 'underline', 'inverse', 'strike'] as const;

function renderSpan({ text, style }: Span): unknown {
  const { color, background } = style;
  const flags: string[] = FLAGS.filter((flag) => style[flag]);
  if (color !== undefined && color > 8) flags.push('bright');
  if (!flags.length && color === undefined && background === undefined) return text;
  // Bright black is the grey that tools use for what matters less.
  const ink = color === undefined ? nothing : color === 8 ? 'grey' : color % 8;
  return html`<span class=${flags.join(' ') || nothing} data-ink=${ink} data-paper=${background === undefined ? nothing : background % 8}>${text}</span>`;
}

/** One row of output. A link is what the command marked as one, or else a web address, whatever its colours. */
export function renderRow(row: Row): unknown {
  const { spans } = row;
  const pieces: unknown[] = [];
  if (spans.some(({ style }) => style.href)) {
    for (const span of spans)
      pieces.push(span.style.href ? safeLink(span.style.href, '', renderSpan(span)) : renderSpan(span));
  } else {
    let at = 0;
    const upTo = (end?: number): unknown[] => sliceSpans(spans, at, end).map(renderSpan);
    for (const { 0: address, index } of textOfRow(row).matchAll(ADDRESS)) {
      pieces.push(upTo(index));
      at = index;
      pieces.push(safeLink(address, '', upTo(at + address.length)));
      at += address.length;
    }
    pieces.push(upTo());
  }
  return html`<div>${pieces}${row.length ? nothing : html`<br />`}</div>`;
}
