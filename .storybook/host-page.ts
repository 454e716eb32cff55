import type { Decorator, StoryContext } from '@storybook/web-components-vite';
import { html } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import { toProperties } from '../src/ui/styles/tokens.js';
import { pace } from '../stories/support/pace.js';
import { compact, THEMES } from '../themes/index.js';

type Globals = StoryContext['globals'];

export const directionOf = ({ direction, language }: Globals): string =>
  direction === 'language' ? (language === 'ar' ? 'rtl' : 'ltr') : direction;

/** Stands in for the host page, whose `color-scheme`, tokens, `lang` and `dir` the elements inherit. */
export const hostPage: Decorator = (story, { globals, parameters, viewMode }) => {
  const { theme, brand, density, language } = globals;
  pace.isInstant = globals.pace === 'instant';
  const colorScheme = theme === 'system' ? 'light dark' : theme;
  // The text around the stories of a docs page has only a light theme.
  document.documentElement.style.colorScheme = viewMode === 'docs' ? '' : colorScheme;
  const tokens = { ...THEMES.find(({ name }) => name === brand)?.tokens, ...(density === 'compact' && compact.tokens) };
  const style = styleMap({ colorScheme, ...Object.fromEntries(toProperties(tokens)) });
  return html`<div class="story-page ${parameters.fillsPage ? 'fills' : ''}" lang=${language} dir=${directionOf(globals)} style=${style}>${story()}</div>`;
};
