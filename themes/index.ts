import type { Theme } from '../src/ui/styles/tokens.js';
import { orchid } from './orchid.js';
import { paper } from './paper.js';
import { terminal } from './terminal.js';

export { compact } from './compact.js';

/** The example themes. They set no size, so that `compact` combines with each. */
export const THEMES: readonly Theme[] = [paper, orchid, terminal];
