import type { ToolPart } from '../../core/transcript.js';
import type { ImageContext } from '../../design/image.js';
import type { Translate } from '../../design/strings.js';
import type { Toggle } from '../shared/disclosure.js';
import type { Cut } from '../shared/long-text.js';
import type { ViewState } from '../shared/view-state.js';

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
