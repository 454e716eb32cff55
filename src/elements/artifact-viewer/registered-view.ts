import { html } from 'lit';
import { Directive, directive } from 'lit/directive.js';
import { baseMediaType } from '../../core/files/media-types.js';
import type { Loadable } from '../../core/registry/loadable.js';
import { entriesOf } from '../../core/registry/registry.js';
import type { ArtifactPart } from '../../core/transcript.js';
import type { ArtifactKind } from '../../features/artifacts/artifact-kinds.js';
import type { ShownArtifact } from '../../ui/renderers/artifact-views.js';
import { drawView } from '../../ui/renderers/draw-view.js';
import { findIgnoringCase } from '../../ui/renderers/fence-views.js';
import { LoadRequest } from '../../ui/renderers/load-request.js';
import type { View } from '../../ui/renderers/view.js';
import { renderSource } from './source.js';
import { notice, type ViewerModel } from './model.js';
import '../../features/artifacts/strings.js';

export type ArtifactView = Loadable<View<ShownArtifact>>;

/** The view that is registered for an artifact's media type, or else for its kind. */
export function artifactViewFor({ mediaType }: ArtifactPart, kind: ArtifactKind): ArtifactView | undefined {
  const views = entriesOf('artifactViews');
  const type = baseMediaType(mediaType ?? '');
  return (type.includes('/') ? findIgnoringCase(views, type) : undefined) ?? findIgnoringCase(views, kind);
}

class RegisteredView extends Directive {
  readonly #request = new LoadRequest();

  render(loadable: ArtifactView | undefined, model: ViewerModel, content: string, previous?: string): unknown {
    const { artifact, title, context, stateOf } = model;
    const { host, session, t } = context;
    const fallback = (note: string): unknown => html`${notice(note)}${renderSource(model)}`;
    const view = this.#request.get(loadable);
    if (!loadable || this.#request.hasFailed) return fallback(t('viewMissing'));
    if (!view) return html`<p class="empty">${t('working')}</p>`;
    const shown: ShownArtifact = {
      ...artifact,
      title,
      content,
      previous,
      fallback,
      // A getter, since reading it forces layout. A hidden viewer has no width, and a picture shrinks better than it grows.
      get width() {
        return host.clientWidth || innerWidth;
      },
    };
    const state = stateOf(previous === undefined ? 'preview' : 'changes');
    return drawView(view, shown, { host, session, t, state, fallback: () => fallback(t('viewMissing')) });
  }
}

/** Draws a view from the registry. If it is missing or throws, the source shows under a note. */
export const registeredView = directive(RegisteredView);
