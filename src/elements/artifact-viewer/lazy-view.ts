import { css, html } from 'lit';
import { Directive, directive } from 'lit/directive.js';
import { describeThrown } from '../../core/errors.js';
import type { Extra } from '../../core/extras.js';
import type { ArtifactView, ViewKit } from '../../features/artifacts/artifact-extras.js';
import { iconButton } from '../../ui/views/icon-button.js';
import { icon } from '../../ui/views/icons.js';
import { svgImageUrl } from '../../security/inert-frame.js';
import { trustedScriptUrl } from '../../security/trusted-html.js';
import { renderSource } from './source.js';
import { notice, type View } from './view.js';

function kitFor({ context: { t }, title, state, root, redraw }: View, signal: AbortSignal): ViewKit {
  return {
    html,
    icon,
    iconButton,
    t,
    redraw,
    signal,
    scriptUrl: trustedScriptUrl,
    // A viewer that is out of sight has no width, and a picture shrinks better than it grows.
    width: root.host.clientWidth || innerWidth,
    table: (state.table ??= {}),
    adopt(styles) {
      const sheet = styles(css).styleSheet;
      if (sheet && !root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
    },
    // As an image, whatever is in it can run nothing and load nothing.
    picture: (svg, width) =>
      html`<img class="figure" alt=${title} src=${svgImageUrl(svg)} .style=${`--_natural:${width}px`} />`,
  };
}

class LazyView extends Directive {
  #inputs: unknown[] = [];
  #aborter?: AbortController;
  #draw?: (view: View) => unknown;

  render(extra: Extra<ArtifactView> | undefined, view: View, content = view.artifact.content, before = ''): unknown {
    const { t } = view.context;
    const inputs = [extra, content, before, t];
    if (inputs.some((input, index) => input !== this.#inputs[index])) {
      this.#inputs = inputs;
      this.#draw = undefined;
      this.#aborter?.abort();
      const { signal } = (this.#aborter = new AbortController());
      const fallBack = (note: string) => (view: View) => html`${notice(note)}${renderSource(view)}`;
      void (extra?.load() ?? Promise.reject(new Error()))
        .then(
          (prepare) => prepare(content, kitFor(view, signal), before),
          () => fallBack(t('viewMissing')),
        )
        .catch((thrown: unknown) => fallBack(t('viewFailed', { detail: describeThrown(thrown).slice(0, 200) })))
        .then((draw) => {
          if (signal.aborted) return;
          this.#draw = draw;
          view.redraw();
        });
    }
    return this.#draw?.(view) ?? html`<p class="empty">${t('working')}</p>`;
  }
}

/** A view that is prepared once for each content. If it is missing or fails, the source shows with a note. */
export const lazyView = directive(LazyView);
