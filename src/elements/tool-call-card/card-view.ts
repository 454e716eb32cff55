import { parseExact } from '../../core/exact-json.js';
import type { Json } from '../../core/json.js';
import { DEFAULT_LIMITS } from '../../core/limits.js';
import { agreeingText } from '../../core/reducers/tool-input.js';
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

/** The input as its tool gets it: a server has the numbers as they were written, and the page has them parsed. */
export function exactInput(call: ToolPart): Json | undefined {
  const { input, inPage, approval } = call;
  // A host's own call has not been through the store's check.
  const inputText = approval && input !== undefined ? agreeingText(call, DEFAULT_LIMITS.jsonDepth) : call.inputText;
  try {
    return inputText === undefined || inPage || approval?.local ? input : (parseExact(inputText) ?? input);
  } catch {
    return inputText;
  }
}
