import { addons } from 'storybook/manager-api';
import { create } from 'storybook/theming';

addons.setConfig({
  theme: create({
    base: 'light',
    brandTitle: 'agent-ui-elements',
    brandUrl: './',
    brandTarget: '_self',
    colorSecondary: '#1f5bd0',
  }),
});
