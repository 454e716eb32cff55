import { asRecord, asRecords, toText } from '../../core/json/json.js';
import { type Loadable, peek, prefetch } from '../../core/registry/loadable.js';
import { lookup, type Services } from '../../core/registry/registry.js';
import type { Part, ToolPart } from '../../core/transcript.js';
import type { Renderer, Session, ToolRenderers } from '../element/session-context.js';
import { rendererFor } from './host-renderers.js';
import type { CallLook, PartContext } from './message-views.js';
import { pageToolOf } from './tool-title.js';
import type { View } from './view.js';

/** How the calls of one tool are drawn. */
export interface ToolLook extends CallLook {
  /** The tool's own name, or the name of the view that the host mapped it to. */
  name: string;
  renderer?: Renderer<ToolPart>;
  view?: Loadable<View<ToolPart, PartContext>>;
  startsOpen?: boolean;
}

/** What the host and the registry have for a tool. */
export function viewOfTool(renderers: ToolRenderers | undefined, tool: string): ToolLook {
  // A string with a hyphen is a custom element's tag, unless another tool's view has that name.
  const isViewName = (value: unknown): value is string =>
    typeof value === 'string' && (!value.includes('-') || (value !== tool && Boolean(lookup('toolViews', value))));
  const mapped = rendererFor(renderers, tool);
  const name = isViewName(mapped) ? mapped : tool;
  const given = rendererFor(renderers, name);
  const view = lookup('toolViews', name);
  const loaded = peek(view);
  const look: ToolLook =
    loaded && 'details' in loaded
      ? { name, ...loaded }
      : { name, view: view as ToolLook['view'], standalone: loaded?.standalone };
  if (!given || isViewName(given)) return look;
  const { render: renderer, standalone } = typeof given === 'object' ? given : { render: given, standalone: false };
  return { ...look, renderer, standalone };
}

/** Whether the host or a feature draws a call as part of the answer. */
export const isCustomDrawn = ({ renderer, view }: ToolLook): boolean => Boolean(renderer || view);

/** The views of commands and files, which start to load if this call may have one. They know the exact names. */
export function codingViewsFor(call: ToolPart, name: string): Services['coding'] | undefined {
  const mayHaveOne =
    call.kind || call.diffs || /bash|shell|command|exec|edit|patch|replace|^(read|write)$|file/i.test(name);
  return mayHaveOne ? prefetch(lookup('services', 'coding')) : undefined;
}

/** The view of MCP Apps, if this call may have one: by its tool, by the AI SDK's word, or inside its result. */
export function appViewFor(call: ToolPart, session?: Session): ToolLook['view'] {
  const mayHaveOne =
    call.appKey ||
    pageToolOf(call, session)?.resourceUri ||
    asRecord(call.wire?.toolMetadata).app ||
    asRecords(asRecord(call.output).content).some(({ resource }) => /^ui:/.test(toText(asRecord(resource).uri)));
  return mayHaveOne ? lookup('services', 'mcpApp') : undefined;
}

/** A mapped call shows as its task or artifact, unless there is more to it than that. */
export const hasCardInThread = (call: ToolPart, renderers: ToolRenderers | undefined): boolean =>
  Boolean(
    !call.mapped ||
    call.approval ||
    call.messages ||
    rendererFor(renderers, call.name) ||
    viewOfTool(renderers, call.name).view,
  );

/** Whether a part is a source or a finished search, under that tool's own name or one that the host mapped to it. */
export function holdsSources(part: Part, renderers: ToolRenderers | undefined): boolean {
  if (part.type !== 'tool') return part.type === 'source';
  // This is asked of every call of a turn, in every frame.
  if (part.name !== 'web_search' && !rendererFor(renderers, part.name)) return false;
  return part.status === 'completed' && viewOfTool(renderers, part.name).name === 'web_search';
}
