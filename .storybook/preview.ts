import { type Preview, setCustomElementsManifest } from '@storybook/web-components-vite';
import manifest from '../custom-elements.json' with { type: 'json' };
import '../src/entries/bundle.js';
import { apiTables } from './api-tables.js';
import { copyableHtml } from './copyable-html.js';
import { hostPage } from './host-page.js';
import { globalTypes, initialGlobals } from './toolbar.js';

setCustomElementsManifest(manifest);

export default {
  tags: ['autodocs'],
  decorators: [hostPage],
  initialGlobals,
  globalTypes,
  parameters: {
    layout: 'fullscreen',
    docs: { extractArgTypes: apiTables, codePanel: true, source: { excludeDecorators: true, transform: copyableHtml } },
    options: {
      storySort: {
        order: ['Introduction', 'Recipes', 'Theming', 'Replays', 'Elements', ['agent-chat', 'agent-session']],
      },
    },
  },
} satisfies Preview;
