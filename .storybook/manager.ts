import { addons, type State } from 'storybook/manager-api';
import { create } from 'storybook/theming';

addons.setConfig({
  layoutCustomisations: {
    // These stories are whole pages with no controls, and need the height.
    showPanel: ({ storyId }: State, byDefault: boolean) => byDefault && !/^(recipes|theming)--/.test(storyId),
  },
  theme: create({
    base: 'light',
    brandTitle: 'agent-ui-elements',
    brandUrl: './',
    brandTarget: '_self',
    colorSecondary: '#1f5bd0',
  }),
});
