import { html, nothing } from 'lit';
import { asRecord } from '../../core/json/json.js';
import { prefetch } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import type { ToolPart } from '../../core/transcript.js';
import { drawView } from '../../ui/renderers/draw-view.js';
import { drawByHost } from '../../ui/renderers/host-renderers.js';
import type { PartPlace } from '../../ui/renderers/message-views.js';
import { isWaiting } from '../../ui/renderers/respond.js';
import type { ToolLook } from '../../ui/renderers/tool-renderer.js';
import { errorText, truncate } from '../../ui/strings/format.js';
import { placeholder } from '../../ui/views/placeholder.js';
import { whenLoaded } from '../../ui/views/when-loaded.js';

const MAX_HELD_FIELDS = 10;

/** How many rows of input to hold room for while a view loads. */
export const fieldCount = ({ input }: ToolPart): number =>
  Math.min(Object.keys(asRecord(input)).length || 1, MAX_HELD_FIELDS);

/** The start of an error shows at once. `Show all` comes with the details. */
export function renderError(call: ToolPart, place: PartPlace): unknown {
  const error = call.cause ? errorText(place.t, call.cause) : call.error;
  if (call.status !== 'failed' || !error) return nothing;
  const view = prefetch(lookup('services', 'details'))?.error;
  const start = html`<p dir="auto">${truncate(error, place.markdown.limits.toolOutput)}</p>`;
  return html`<div class="failure">${view ? drawView(view, error, place) : start}</div>`;
}

/**
 * The first there is of the host's renderer, a registered view, the tool's details, and plain input and output.
 * The first two get `respond` in place of the card's own.
 */
export function renderContent(
  call: ToolPart,
  { renderer, view, details }: ToolLook,
  place: PartPlace,
  respond: PartPlace['respond'],
): unknown {
  const room = placeholder(fieldCount(call) + (call.output === undefined ? 1 : 4));
  const plain = (): unknown =>
    whenLoaded(lookup('services', 'details'), place.t, (loaded) => drawView(loaded.call, call, place), room);
  const fallback = (): unknown => {
    // An approval shows the input itself.
    if (isWaiting(call))
      return call.approval?.answeredByUser
        ? drawView(lookup('services', 'answerForm'), call, { ...place, placeholder: room })
        : nothing;
    return details ? drawView(details, call, { ...place, placeholder: room, fallback: plain }) : plain();
  };
  const viewPlace = { ...place, respond, placeholder: room, fallback };
  if (renderer) return drawByHost(renderer, call, viewPlace);
  return view ? drawView(view, call, viewPlace) : fallback();
}
