import { html } from 'lit';
import { explainFailure, preparedView, type ShownArtifact, svgFigure } from './artifact-views.js';
import { type Look, lookProbe } from './look.js';
import type { View, ViewContext } from './view.js';

/** A picture waits this long to be drawn again, since a panel that is dragged changes with every frame. */
const SETTLE_MS = 150;

/**
 * A view of an SVG that follows the theme and the size of its panel. `plan` says what to draw there, as JSON, and `draw`
 * is called whenever that differs. The last picture stays meanwhile. If `draw` throws, the source shows for good.
 */
export function pictureView<Job>(
  plan: (content: string, look: Look, room: { width: number; height: number }) => Job,
  draw: (job: Job, context: ViewContext) => Promise<{ svg: string; width: number }>,
): View<ShownArtifact> {
  return preparedView((artifact, context) => {
    let shown: unknown = html`<p class="empty">${context.t('working')}</p>`;
    let last: { key: string; controller: AbortController } | undefined;
    let hasFailed = false;
    context.signal.addEventListener('abort', () => last?.controller.abort());

    const show = async (job: Job, signal: AbortSignal): Promise<void> => {
      if (signal.aborted) return;
      const next = await draw(job, { ...context, signal }).then(
        ({ svg, width }) => svgFigure(svg, width, artifact.title),
        (thrown: unknown) => {
          hasFailed ||= !signal.aborted;
          return artifact.fallback(explainFailure(thrown, context));
        },
      );
      if (signal.aborted) return;
      shown = next;
      context.redraw();
    };
    const probe = lookProbe((look) => {
      const job = plan(artifact.content, look, {
        width: probe.clientWidth || artifact.width,
        height: probe.clientHeight,
      });
      const key = JSON.stringify(job);
      if (hasFailed || key === last?.key || context.signal.aborted) return;
      const controller = new AbortController();
      setTimeout(() => void show(job, controller.signal), last ? SETTLE_MS : 0);
      last?.controller.abort();
      last = { key, controller };
    }, context.signal);
    return () => html`${probe}${shown}`;
  });
}
