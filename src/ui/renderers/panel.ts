import type { Session } from '../element/session-context.js';
import type { View } from './view.js';

/** What a panel draws from. */
export interface PanelPlace {
  session: Session;
  /** It lies over the conversation, since there is no room beside it. */
  isCovering: boolean;
  close(): void;
}

/** A view beside the conversation of an `agent-chat`. */
export interface Panel extends View<PanelPlace> {
  /**
   * The key of a string. With it, the panel gets a frame with that title and a Close button. Without it, the panel draws
   * one box of the width `var(--_panel-size)`, which the reader can change.
   */
  title?: string;
  /** The type of a bubbling, composed event that opens it. */
  openedBy?: string;
  /** With this, the panel shows only while it gives true, and then opens by itself where there is room. */
  hasContent?(session: Session): boolean;
  /** `start` makes it the list of conversations: a column, or a drawer where there is no room for one. */
  side?: 'start' | 'end';
}

declare module '../../core/registry/registry.js' {
  interface Extensions {
    panels: Record<string, Panel>;
  }
  interface Services {
    /** The Tools button, which `agent-chat` puts in its composer's `tools` slot. */
    toolsMenu: View<Session>;
  }
}
