import type { Limits } from '../../core/limits.js';
import type { AgentStore } from '../../core/store/store.js';
import type { ImageContext } from '../views/image.js';
import type { FenceRenderers, Session } from './session-context.js';

/** What Markdown needs from the element that shows it. */
export interface MarkdownOptions extends Omit<ImageContext, 'loadedImages'> {
  /** The element in whose shadow root the text is drawn. */
  host: Element;
  session?: Session;
  store?: AgentStore;
  limits: Limits;
  allowHtml?: boolean;
  fadeText?: boolean;
  fenceRenderers?: FenceRenderers;
  /** Every fence shows as code, even if its language has a view. */
  showsSource?: boolean;
  /** Gives the Lit value for numbers in brackets that are no link, such as `[1]`. It is called again in a new context. */
  citationView?: (marker: string) => unknown;
}

/** The options that decide which words a text shows. */
export type TextSettings = Pick<MarkdownOptions, 'limits' | 'allowHtml'>;

/** The options, with what it takes to draw an image outside Markdown too. */
export type MarkdownContext = MarkdownOptions & ImageContext;
