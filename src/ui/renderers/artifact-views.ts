import { type CSSResultGroup, html, type TemplateResult } from 'lit';
import { describeThrown } from '../../core/errors.js';
import type { ArtifactPart } from '../../core/transcript.js';
import { svgImageUrl } from '../../security/svg-image.js';
import type { View, ViewContext } from './view.js';

/** A complete version of an artifact, as a registered view gets it. Its content has no Markdown fence around it. */
export interface ShownArtifact extends ArtifactPart {
  /** The viewer's width, in pixels. */
  readonly width: number;
  /** Only in the view of changes: the content of the older version. */
  previous?: string;
  /** Gives the artifact's source under a note, for a view that cannot draw it. */
  fallback(note: string): unknown;
}

declare module '../../core/registry/registry.js' {
  interface Extensions {
    /** By media type without parameters, or by kind, such as `csv`. A media type comes before a kind. */
    artifactViews: Record<string, View<ShownArtifact>>;
  }
  interface Services {
    /** The changes between two versions of an artifact. */
    diff: View<ShownArtifact>;
  }
}

type Draw = () => unknown;

interface Preparation {
  inputs: unknown[];
  controller: AbortController;
  draw?: Draw;
}

const MAX_DETAIL_LENGTH = 200;

export const explainFailure = (thrown: unknown, { t }: ViewContext): string =>
  t('viewFailed', { detail: describeThrown(thrown).slice(0, MAX_DETAIL_LENGTH) });

/** A view that reads each content once: `prepare` gives the function that draws it. If it throws, the source shows. */
export function preparedView(
  prepare: (artifact: ShownArtifact, context: ViewContext) => Draw | Promise<Draw>,
  styles?: CSSResultGroup,
): View<ShownArtifact> {
  /** By the signal of each place that shows the view. */
  const preparations = new WeakMap<AbortSignal, Preparation>();

  const start = (inputs: unknown[], artifact: ShownArtifact, context: ViewContext): Preparation => {
    const preparation: Preparation = { inputs, controller: new AbortController() };
    const { signal } = preparation.controller;
    context.signal.addEventListener('abort', () => preparation.controller.abort(), { signal });
    void Promise.resolve()
      .then(() => prepare(artifact, { ...context, signal }))
      .catch((thrown: unknown) => () => artifact.fallback(explainFailure(thrown, context)))
      .then((draw) => {
        preparation.draw = draw;
        if (!signal.aborted) context.redraw();
      });
    return preparation;
  };

  return {
    styles,
    render(artifact, context) {
      const inputs = [artifact.content, artifact.previous, context.t];
      let preparation = preparations.get(context.signal);
      if (!preparation?.inputs.every((input, index) => input === inputs[index])) {
        preparation?.controller.abort();
        preparations.set(context.signal, (preparation = start(inputs, artifact, context)));
      }
      return preparation.draw?.() ?? html`<p class="empty">${context.t('working')}</p>`;
    },
  };
}

/** It shrinks to fit until its labels would be too small, and then scrolls. */
const figureStyle = (width: number): string =>
  `flex:none;margin:auto;padding:var(--_space-4);inline-size:clamp(${width * 0.9}px, 100%, ${width}px + 2 * var(--_space-4))`;

/** An SVG as an artifact's picture. It is an image, so it can run nothing and load nothing. */
export const svgFigure = (svg: string, width: number, alt: string): TemplateResult =>
  html`<img class="figure" alt=${alt} src=${svgImageUrl(svg)} .style=${figureStyle(width)} />`;
