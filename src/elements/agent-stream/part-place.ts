import { html, nothing } from 'lit';
import type { Part } from '../../core/transcript.js';
import type { PartPlace } from '../../ui/renderers/message-views.js';
import { stateOfPart } from '../../ui/renderers/part-state.js';
import { isWaiting } from '../../ui/renderers/respond.js';
import { placeholder } from '../../ui/views/placeholder.js';
import type { MessageContext } from './message-context.js';

/** About how many lines of a card the view of a part will take. */
function linesOf(part: Part): number {
  // A task with neither steps nor a title usually shows nothing.
  if (part.type === 'task') return part.steps?.length ? part.steps.length + 2.5 : part.title ? 1.5 : 0;
  return isWaiting(part) ? 6 : part.type === 'artifact' ? 2 : 1.5;
}

/** Where a registered view or a host's renderer draws a part. */
export function placeOfPart(
  part: Part,
  key: string,
  { host, session, store, viewState, markdown, isLive, actions }: MessageContext,
  fallback?: () => unknown,
): PartPlace & { isLive: boolean } {
  const lines = linesOf(part);
  return {
    ...{ host, session, store, viewState, markdown, isLive, key, fallback },
    t: markdown.t,
    state: stateOfPart(part, { viewState, store, key }),
    respond: (answer) => actions.respond(part, answer),
    placeholder: lines ? html`<div class="card" ?data-waiting=${isWaiting(part)}>${placeholder(lines)}</div>` : nothing,
  };
}
