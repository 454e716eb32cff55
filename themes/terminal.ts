import type { Theme } from '../src/ui/styles/tokens.js';

export const terminal: Theme = {
  name: 'terminal',
  description: 'Monospace, square corners and green, for developer tools.',
  tokens: {
    'color-accent': { light: '#00664a', dark: '#3ee6a0' },
    'color-bg': { light: '#f8faf8', dark: '#090e0c' },
    'color-surface': { light: '#eff4f0', dark: '#101815' },
    'color-raised': { light: '#ffffff', dark: '#131d19' },
    'color-fill': { light: '#e2ebe5', dark: '#1b2923' },
    'color-border': { light: '#bccbc2', dark: '#2b4037' },
    'color-border-strong': { light: '#6d8076', dark: '#648273' },
    'color-text': { light: '#0e1a14', dark: '#d8efe3' },
    'color-text-muted': { light: '#4a5d53', dark: '#93b2a2' },
    'font-family': 'ui-monospace, Menlo, Consolas, monospace',
    radius: '0px',
    shadow: '4px 4px 0 rgb(0 0 0 / 20%)',
  },
};
