import type { TemplateResult } from 'lit';
import { CHAT_PATH, drawIcon, SPINNER_PATH } from './draw-icon.js';

const RING = 'M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5';
const SHEET = 'M9 1.75H5a1.75 1.75 0 0 0-1.75 1.75v9A1.75 1.75 0 0 0 5 14.25h6a1.75 1.75 0 0 0 1.75-1.75v-7zV5.5h3.75';

/** One path each, on a 16 px grid. */
const ICON_PATHS = {
  alert: 'M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.01',
  arrowDown: 'M8 3v10M3.5 8.5 8 13l4.5-4.5',
  arrowUp: 'M8 13V3M3.5 7.5 8 3l4.5 4.5',
  attach: 'M13 7.5 8.2 12.3a3.1 3.1 0 0 1-4.4-4.4l5-5a2.05 2.05 0 0 1 2.9 2.9l-5 5a1 1 0 0 1-1.4-1.4L9.7 5',
  back: 'M10 3.5 5.5 8l4.5 4.5',
  barred: `${RING}M3.6 3.6l8.8 8.8`,
  chart: 'M2 2v12h12M5.5 11V8M9 11V4M12.5 11V6.5',
  chat: CHAT_PATH,
  check: 'M3 8.5l3.25 3.25L13 4.5',
  chevron: 'M6 3.5 10.5 8 6 12.5',
  close: 'M4 4l8 8M12 4l-8 8',
  code: 'M5 4.5 1.5 8 5 11.5M11 4.5 14.5 8 11 11.5M9 3 7 13',
  copy: 'M7 5.5h5.5A1.5 1.5 0 0 1 14 7v5.5a1.5 1.5 0 0 1-1.5 1.5H7a1.5 1.5 0 0 1-1.5-1.5V7A1.5 1.5 0 0 1 7 5.5M3 10.4A1.5 1.5 0 0 1 2 9V3.5A1.5 1.5 0 0 1 3.5 2H9a1.5 1.5 0 0 1 1.4 1',
  dash: 'M4 8h8',
  dashedRing: RING,
  download: 'M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11',
  edit: 'M10.5 2.5l3 3-8 8h-3v-3zM9 4l3 3',
  expand: 'M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4',
  file: SHEET,
  image: 'M2 3h12v10H2zM2 11l3.5-3.5 4 4 2-2L14 12M10.5 6v.01',
  info: `${RING}M8 7.5V11M8 5v.01`,
  menu: 'M2 4h12M2 8h12M2 12h8',
  more: 'M3 7.6v.8M8 7.6v.8M13 7.6v.8',
  paused: `${RING}M8 5v3l2 1.5`,
  plus: 'M4 8h8M8 4v8',
  retry: 'M2.5 2.5V6H6M2.8 6A5.6 5.6 0 1 1 2.6 9.5',
  ring: RING,
  search: 'M7 2a5 5 0 1 0 0 10A5 5 0 0 0 7 2M10.7 10.7 14 14',
  shield: 'M8 1.75 2.75 3.75V8c0 3 2.25 5.25 5.25 6.25C11 13.25 13.25 11 13.25 8V3.75z',
  sliders: 'M2 4.5h7M12 4.5h2M9 2.5v4M2 11.5h2M7 11.5h7M7 9.5v4',
  spinner: SPINNER_PATH,
  upload: 'M8 10.5v-8M4.5 6 8 2.5 11.5 6M2.5 13.5h11',
  thumbDown: 'M5 9V2.5M2 9V2.5h10.5L14 9H9.5c1 3 0 5-2 5L5 9z',
  thumbUp: 'M5 7v6.5M2 7v6.5h10.5L14 7H9.5c1-3 0-5-2-5L5 7z',
  table: 'M2 3h12v10H2zM2 6.5h12M6.5 3v10',
  square: 'M4 4h8v8H4z',
} as const;

export type IconName = keyof typeof ICON_PATHS;

/** A decorative icon. The control around it carries the name. */
export function icon(name: IconName): TemplateResult {
  return drawIcon(name, ICON_PATHS[name]);
}
