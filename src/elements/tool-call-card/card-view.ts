import type { ToolPart } from '../../core/transcript.js';
import type { ImageContext } from '../../ui/views/image.js';
import type { Translate } from '../../ui/strings/strings.js';
import type { Toggle } from '../../ui/views/disclosure.js';
import type { Cut } from '../../ui/views/long-text.js';
import type { ViewState } from '../../session/view-state.js';

/** What the views inside a card share. */
export interface CardView {
  call: ToolPart;
  t: Translate;
  images: ImageContext;
  viewState: ViewState;
  /** Names the call in the view state. */
  key: string;
  toggle(name: string, byDefault: boolean): Toggle;
  cut(name: string): Cut;
  redraw(): void;
}
