import type { Loadable } from '../../core/registry/loadable.js';
import { viewStateOf } from '../../session/view-state.js';
import { drawView } from '../../ui/renderers/draw-view.js';
import type { View } from '../../ui/renderers/view.js';
import type { Translate } from '../../ui/strings/strings.js';
import type { WorkspaceHost } from './workspace-host.js';

/** Draws a view in the workspace. `name` tells its state from that of the others. */
export function drawInWorkspace<T>(
  host: WorkspaceHost,
  t: Translate,
  name: string,
  view: Loadable<View<T>> | undefined,
  value: T,
): unknown {
  const state = viewStateOf(host.store).thread.stateOf(`workspace:${name}`);
  return drawView(view, value, { host, session: host, t, state });
}

/** Waits for the host to draw something and for that to load, then moves focus there. */
export async function focusWhenDrawn(host: WorkspaceHost, selector: string): Promise<void> {
  host.requestUpdate();
  await host.updateComplete;
  const target = host.renderRoot.querySelector<HTMLElement & { updateComplete?: unknown }>(selector);
  if (target?.matches(':not(:defined)')) await customElements.whenDefined(target.localName);
  await target?.updateComplete;
  target?.focus({ preventScroll: true });
}
