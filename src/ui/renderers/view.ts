import type { CSSResultGroup } from 'lit';
import type { Session, ViewContext } from '../element/session-context.js';

export type { ViewContext };

declare module '../../core/registry/registry.js' {
  interface Extensions {
    /** Controls in the composer, in a row under its field. Each is drawn with the session. */
    composerControls: Record<string, View<Session>>;
  }
  interface Services {
    /** The pickers of an ACP agent's settings. */
    acpSettings: View<Session>;
  }
}

/** Draws a value inside one of the library's shadow roots, whose tokens and classes it can use. */
export interface View<T, Context extends ViewContext = ViewContext> {
  /**
   * Gives anything that Lit can draw: a template, a node or text. It is called again on each change.
   * If it throws or gives `undefined`, the library's plain view shows.
   */
  render(value: T, context: Context): unknown;
  styles?: CSSResultGroup;
}
