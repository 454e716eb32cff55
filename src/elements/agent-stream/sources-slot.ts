// Finds an answer's sources, and hands them to the feature that draws them. That loads only if there are any.
import { nothing } from 'lit';
import { prefetch } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import type { Part } from '../../core/transcript.js';
import { getOrCreate } from '../../core/util/maps.js';
import type { MarkdownContext } from '../../ui/element/markdown-context.js';
import { drawView } from '../../ui/renderers/draw-view.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import { placeholder } from '../../ui/views/placeholder.js';
import type { MessageContext } from './message-context.js';

type Known = [feature: unknown, context: MarkdownContext];

const contexts = new WeakMap<MarkdownContext, WeakMap<readonly Part[], Known>>();

/** The context for an answer's text. It changes with the answer's sources, which redraws the markers and no text. */
export function citingContext({ host, markdown, sourceParts: parts }: MessageContext): MarkdownContext {
  const feature = parts.length ? prefetch(lookup('services', 'sources')) : undefined;
  if (feature) adoptStyles(host, feature.styles);
  const known = getOrCreate(contexts, markdown, () => new WeakMap());
  const [knownFeature, context] = known.get(parts) ?? [];
  if (context && knownFeature === feature) return context;
  const citationView = (marker: string): unknown => feature?.renderCitation(marker, parts, markdown.t) ?? marker;
  const next = { ...markdown, citationView };
  known.set(parts, [feature, next]);
  return next;
}

export function renderSources(key: string, context: MessageContext): unknown {
  const { host, viewState, markdown, sourceParts: parts, actions } = context;
  const loadable = context.listsSources && parts.length > 0 && lookup('services', 'sources');
  if (!loadable) return nothing;
  const place = { host, viewState, markdown, key, t: markdown.t, placeholder: placeholder(1) };
  return drawView(loadable, { parts, openAll: actions.openSources }, place);
}
