import type { Theme } from '../src/ui/styles/tokens.js';

export const compact: Theme = {
  name: 'compact',
  description: 'Smaller text, spaces and controls. It combines with any theme.',
  tokens: {
    'font-size': 'max(0.9375rem, 15px)',
    'line-height': '1.45',
    'space-1': '3px',
    'space-2': '6px',
    'space-3': '8px',
    'space-4': '12px',
    'space-5': '16px',
    'space-6': '24px',
    'control-size': '28px',
  },
};
