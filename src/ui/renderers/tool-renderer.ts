import type { ToolPart } from '../../core/transcript.js';
import { rendererFor } from './host-view.js';
import type { Renderer, ToolRenderers } from '../element/session-context.js';

/** A custom element's tag has a hyphen; any other string names a view. */
const isViewName = (renderer: unknown): renderer is string => typeof renderer === 'string' && !renderer.includes('-');

/** The name of the view that a tool is mapped to, and the host's renderer for it if there is one. */
export function viewOfTool(
  renderers: ToolRenderers | undefined,
  tool: string,
): { name: string; renderer?: Renderer<ToolPart> } {
  const mapped = rendererFor(renderers, tool);
  const name = isViewName(mapped) ? mapped : tool;
  const renderer = rendererFor(renderers, name);
  return { name, renderer: isViewName(renderer) ? undefined : renderer };
}

/** A mapped call shows as its task or artifact, unless there is more to it than that. */
export const hasCardInThread = (call: ToolPart, renderers: ToolRenderers | undefined): boolean =>
  Boolean(!call.mapped || call.approval || rendererFor(renderers, call.name));
