import { html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { registered } from '../../core/registry/registry.js';
import type { ThreadState } from '../../session/view-state.js';
import type { Session } from '../../ui/element/session-context.js';
import { drawView } from '../../ui/renderers/draw-view.js';
import type { Translate } from '../../ui/strings/strings.js';

declare module '../../core/registry/registry.js' {
  interface Services {
    controls: { renderControls: typeof renderControls };
  }
}

/** Holds the row's height. */
const placeholder = html`<span class="icon-button"></span>`;

/** Draws the registered controls. They are keyed, so one keeps its focus when another is added or removed. */
export function renderControls(host: Element, session: Session, thread: ThreadState, t: Translate): unknown {
  return repeat(
    registered('composerControls'),
    ([name]) => name,
    ([name, view]) =>
      drawView(view, session, { host, session, t, placeholder, state: thread.stateOf(`composerControls:${name}`) }),
  );
}
