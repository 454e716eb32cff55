import { type ComponentRef, inject, type Type, ViewContainerRef } from '@angular/core';
import type { Renderer, ToolPart } from 'agent-ui-elements';

/** Draws calls with a component that has a `part` input. Call it where `inject` works. */
export function rendererOf<C>(component: Type<C>): Renderer<ToolPart> {
  const host = inject(ViewContainerRef);
  const views = new WeakMap<HTMLElement, ComponentRef<C>>();
  return (part, { container, signal }) => {
    const view = views.get(container) ?? host.createComponent(component);
    view.setInput('part', part);
    if (views.has(container)) return;
    views.set(container, view);
    container.append(view.location.nativeElement);
    signal.addEventListener('abort', () => view.destroy());
  };
}
