import type { Renderer, ToolPart } from 'agent-ui-elements';
import { type Component, getAllContexts, mount, unmount } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';

/** Draws calls with a component, which gets the contexts of the component that calls this. */
export function rendererOf(component: Component<{ part: ToolPart }>): Renderer<ToolPart> {
  const context = getAllContexts();
  const parts = new SvelteMap<HTMLElement, ToolPart>();
  return (part, { container, signal }) => {
    const isNew = !parts.has(container);
    parts.set(container, part);
    if (!isNew) return;
    const props = {
      get part() {
        return parts.get(container) ?? part;
      },
    };
    const view = mount(component, { target: container, props, context });
    signal.addEventListener('abort', () => {
      void unmount(view);
      parts.delete(container);
    });
  };
}
