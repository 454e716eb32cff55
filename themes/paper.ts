import type { Theme } from '../src/ui/styles/tokens.js';

export const paper: Theme = {
  name: 'paper',
  description: 'Warm paper, a serif and terracotta, for long reading.',
  tokens: {
    'color-accent': { light: '#9c3d16', dark: '#f2a57e' },
    'color-bg': { light: '#fbf7ef', dark: '#1f1b16' },
    'color-surface': { light: '#f5efe2', dark: '#27221c' },
    'color-raised': { light: '#fffdf8', dark: '#2d2720' },
    'color-fill': { light: '#eee5d3', dark: '#383027' },
    'color-border': { light: '#e2d7c1', dark: '#40372c' },
    'color-border-strong': { light: '#877a64', dark: '#8f826e' },
    'color-text': { light: '#2a2219', dark: '#f1e9da' },
    'color-text-muted': { light: '#655845', dark: '#b9ac97' },
    'font-family': "Charter, 'Iowan Old Style', Georgia, serif",
    radius: '4px',
  },
};
