import { lookup } from '../../core/registry/registry.js';
import type { Renderer } from '../element/session-context.js';
import { drawView, type ViewPlace } from './draw-view.js';
import type { View } from './view.js';

declare module '../../core/registry/registry.js' {
  interface Services {
    /** Calls a host's renderer. */
    hostView: View<{ host: Element; renderer: Renderer<unknown>; part: unknown }>;
  }
}

/** The renderer for a name. The name comes from a model, so `constructor` must find nothing. */
export function rendererFor<R>(renderers: Record<string, R> | undefined, name: string): R | undefined {
  return renderers && Object.hasOwn(renderers, name) ? renderers[name] : undefined;
}

/** Lets a host's renderer draw a part, in a container that lasts as long as the part shows. */
export function drawByHost<P>(
  renderer: Renderer<P>,
  part: P,
  place: ViewPlace,
  view = lookup('services', 'hostView'),
): unknown {
  const { id, name } = part as { id?: string; name?: string };
  const key = `${typeof renderer === 'string' && renderer} ${name} ${id} ${place.key}`;
  return drawView(view, { host: place.host, renderer: renderer as Renderer<unknown>, part }, { ...place, key });
}
