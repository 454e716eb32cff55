import type { Preview } from '@storybook/web-components-vite';
import { THEMES } from '../themes/index.js';

type Switch = NonNullable<Preview['globalTypes']>[string];

function choice(description: string, icon: string, titles: Record<string, string>): Switch {
  const items = Object.entries(titles).map(([value, title]) => ({ value, title }));
  return { description, toolbar: { icon, items, dynamicTitle: true } } as Switch;
}

const brands = THEMES.map(({ name }) => [name, name.replace(/^./, (letter) => letter.toUpperCase())]);

export const globalTypes = {
  theme: choice('Colour scheme', 'mirror', { light: 'Light', dark: 'Dark', system: 'System' }),
  brand: choice('Theme', 'paintbrush', { none: 'Default', ...Object.fromEntries(brands) }),
  density: choice('Density', 'component', { regular: 'Regular', compact: 'Compact' }),
  language: choice('Language', 'globe', {
    en: 'English',
    'zh-Hans': '简体中文',
    'zh-Hant': '繁體中文',
    ja: '日本語',
    ko: '한국어',
    es: 'Español',
    fr: 'Français',
    de: 'Deutsch',
    ar: 'العربية',
  }),
  direction: choice('Direction', 'transfer', { language: 'Auto', ltr: 'Left to right', rtl: 'Right to left' }),
  pace: choice('Pace of the agents', 'timer', { live: 'Live', instant: 'Instant' }),
};

export const initialGlobals = {
  theme: 'light',
  brand: 'none',
  density: 'regular',
  language: 'en',
  direction: 'language',
  pace: 'live',
};
