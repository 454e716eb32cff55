import { nothing } from 'lit';
import { type Message, partsIn, type ToolPart } from '../../core/transcript.js';
import { drawView } from '../../ui/renderers/draw-view.js';
import { codingViewsFor, viewOfTool } from '../../ui/renderers/tool-renderer.js';
import type { MessageContext } from './message-context.js';

/** Hands a finished answer's calls to the feature that lists the files they changed, which loads only if they may have. */
export function renderChangedFiles(message: Message, key: string, context: MessageContext): unknown {
  const { host, viewState, markdown, renderers } = context;
  if (!context.endsExchange) return nothing;
  const calls = partsIn(context.actions.answerOf(message)).flatMap((part): [ToolPart, string][] =>
    part.type === 'tool' ? [[part, viewOfTool(renderers, part.name).name]] : [],
  );
  const call = calls.find((call) => codingViewsFor(...call));
  const place = { host, viewState, markdown, key, t: markdown.t, state: viewState.thread.stateOf(`files ${key}`) };
  return call ? drawView(codingViewsFor(...call)?.changedFiles, calls, place) : nothing;
}
