import { nothing } from 'lit';
import { type Loadable, peek } from '../../core/registry/loadable.js';
import { entriesOf, lookup } from '../../core/registry/registry.js';
import { holdsWaiting, type Message, type Part } from '../../core/transcript.js';
import { drawView } from '../../ui/renderers/draw-view.js';
import type { PartView } from '../../ui/renderers/message-views.js';
import type { MessageContext } from './message-context.js';
import { OWN_VIEWS, type OwnView } from './own-views.js';
import { placeOfPart } from './part-place.js';

/** The view of one part, or `nothing` for one that has none here. `key` names it in the view state. */
export function renderPart(part: Part, key: string, message: Message, context: MessageContext): unknown {
  const { type } = part;
  if (type === 'artifact' && context.replaced.includes(part)) return nothing;
  // A host's own part may have any type.
  const own = (): unknown =>
    Object.hasOwn(OWN_VIEWS, type) ? (OWN_VIEWS[type] as OwnView<Part>)(part, key, context, message) : nothing;
  // An approval is for the input that its card showed, so no view takes the place of that card.
  if (!lookup('partViews', type) || (type === 'tool' && holdsWaiting(part))) return own();

  const views = entriesOf('partViews').flatMap(([name, entry]) => (name === type ? [entry] : []));
  /** A view that fails gives way to the one that it overrode. */
  const draw = (index: number): unknown => {
    const registered = views[index] as Loadable<PartView<Part>> | undefined;
    if (!registered) return own();
    if (peek(registered)?.isEmpty?.(part, context.store)) return nothing;
    return drawView(
      registered,
      part,
      placeOfPart(part, key, context, () => draw(index - 1)),
    );
  };
  return draw(views.length - 1);
}
