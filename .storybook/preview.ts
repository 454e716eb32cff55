import { type Decorator, type Preview, setCustomElementsManifest } from '@storybook/web-components-vite';
import { html } from 'lit';
import manifest from '../custom-elements.json' with { type: 'json' };
import '../src/bundle.js';
import { apiTables } from './api-tables.js';

setCustomElementsManifest(manifest);

/** Stands in for the host page, whose `color-scheme` and `lang` the elements inherit. */
const hostPage: Decorator = (story, { globals: { theme, language }, parameters, viewMode }) => {
  // The text around the stories of a docs page has only a light theme.
  document.documentElement.style.colorScheme = viewMode === 'docs' ? '' : theme;
  return html`<div class="story-page ${parameters.fillsPage ? 'fills' : ''}" lang=${language} style="color-scheme: ${theme}">${story()}</div>`;
};

export default {
  tags: ['autodocs'],
  decorators: [hostPage],
  initialGlobals: { theme: 'light', language: 'en' },
  globalTypes: {
    theme: {
      description: "The page's color-scheme",
      toolbar: {
        icon: 'mirror',
        dynamicTitle: true,
        items: [
          { value: 'light', title: 'Light' },
          { value: 'dark', title: 'Dark' },
          { value: 'light dark', title: 'System' },
        ],
      },
    },
    language: {
      description: 'The language of the interface',
      toolbar: {
        icon: 'globe',
        dynamicTitle: true,
        items: [
          { value: 'en', title: 'English' },
          { value: 'zh-Hans', title: '简体中文' },
        ],
      },
    },
  },
  parameters: {
    layout: 'fullscreen',
    docs: { extractArgTypes: apiTables, source: { excludeDecorators: true } },
    options: { storySort: { order: ['Introduction', 'Elements', ['agent-chat', 'agent-session']] } },
  },
} satisfies Preview;
