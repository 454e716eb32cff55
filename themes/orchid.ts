import type { Theme } from '../src/ui/styles/tokens.js';

export const orchid: Theme = {
  name: 'orchid',
  description: 'Violet, soft tints and generous curves, for a consumer product.',
  tokens: {
    'color-accent': { light: '#6d28d9', dark: '#c4adff' },
    'color-bg': { light: '#fdfbff', dark: '#171226' },
    'color-surface': { light: '#f6f1fe', dark: '#1f1833' },
    'color-raised': { light: '#ffffff', dark: '#261e3e' },
    'color-fill': { light: '#ede4fd', dark: '#32284f' },
    'color-border': { light: '#e2d8f5', dark: '#392e58' },
    'color-border-strong': { light: '#85779f', dark: '#8679ab' },
    'color-text': { light: '#211738', dark: '#f0ebfc' },
    'color-text-muted': { light: '#5f5279', dark: '#b3a8d1' },
    'color-keyword': { light: '#a81c6b', dark: '#ff9fd0' },
    'font-family': "ui-rounded, 'Nunito', 'Trebuchet MS', system-ui, sans-serif",
    radius: '12px',
    shadow: '0 8px 28px rgb(76 29 149 / 18%)',
  },
};
