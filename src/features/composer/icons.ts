import { drawIcon } from '../../toolkit/ui.js';

export const quoteIcon = drawIcon('quote', 'M6.5 8.5h-4V4h4v5c0 2-1 3-3 3.5M13.5 8.5h-4V4h4v5c0 2-1 3-3 3.5');
export const microphoneIcon = drawIcon(
  'microphone',
  'M8 1.75A2.25 2.25 0 0 0 5.75 4v3.5a2.25 2.25 0 0 0 4.5 0V4A2.25 2.25 0 0 0 8 1.75M3.25 7.5a4.75 4.75 0 0 0 9.5 0M8 12.25v2',
);
export const textIcon = drawIcon('text', 'M3 5V3h10v2M8 3v10M6 13h4');
