import { prefetch } from '../../core/registry/loadable.js';
import { registered } from '../../core/registry/registry.js';
import type { Panel } from '../../ui/renderers/panel.js';
import type { WorkspaceHost } from './workspace-host.js';

export type NamedPanel = [name: string, panel: Panel];

/** The panels of one side that can show now. One that is still loading cannot. */
export function availablePanels(host: WorkspaceHost, side: Panel['side']): NamedPanel[] {
  const available: NamedPanel[] = [];
  registered('panels').forEach((loadable, name) => {
    const panel = prefetch(loadable);
    if (panel && (panel.side ?? 'end') === side && (panel.hasContent?.(host) ?? true)) available.push([name, panel]);
  });
  return available;
}
