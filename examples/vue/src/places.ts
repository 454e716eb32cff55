import type { Renderer, ToolPart } from 'agent-ui-elements';
import { shallowReactive } from 'vue';

/** A renderer that only notes where each call goes, for a `Teleport` to fill. */
export function usePlaces(): { places: Map<HTMLElement, ToolPart>; renderer: Renderer<ToolPart> } {
  const places = shallowReactive(new Map<HTMLElement, ToolPart>());
  const renderer: Renderer<ToolPart> = (part, { container, signal }) => {
    if (!places.has(container)) signal.addEventListener('abort', () => places.delete(container));
    places.set(container, part);
  };
  return { places, renderer };
}
