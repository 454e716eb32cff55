import type { Limits } from '../../core/limits.js';
import type { ImageContext } from '../views/image.js';
import type { FenceRenderers, Session } from './session-context.js';

/** What Markdown needs from the element that shows it. */
export interface MarkdownContext extends ImageContext {
  /** The element in whose shadow root the text is drawn. */
  host: Element;
  session?: Session;
  limits: Limits;
  allowHtml?: boolean;
  fadeText?: boolean;
  fenceRenderers?: FenceRenderers;
  /** Every fence shows as code, even if its language has a view. */
  showsSource?: boolean;
  /** Gives the Lit value for numbers in brackets that are no link, such as `[1]`. It is called again in a new context. */
  citationView?: (marker: string) => unknown;
  /** Gives the `state` of a view's context. */
  stateOf(key: string): Record<string, unknown>;
}
