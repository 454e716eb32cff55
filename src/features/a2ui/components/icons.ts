// The catalogue's icons, drawn like the library's own: one stroked path on a 16 px grid.
import { asRecord, asString, type Json } from '../../../toolkit/core.js';
import { html, icon, nothing } from '../../../toolkit/ui.js';

const circle = (x: number, y: number, r: number): string =>
  `M${x} ${y - r}a${r} ${r} 0 1 0 0 ${2 * r}a${r} ${r} 0 1 0 0 ${-2 * r}`;

const RING = circle(8, 8, 6.25);
const SLASH = 'M2 2l12 12';
const BELL = 'M4 11V7a4 4 0 0 1 8 0v4l1 1H3zM6.75 14.25h2.5';
const CALENDAR = 'M2.5 3.5h11v10h-11zM2.5 6.5h11M5.5 2v2M10.5 2v2';
const EYE = `M1.5 8C3 5 5.2 3.5 8 3.5S13 5 14.5 8C13 11 10.8 12.5 8 12.5S3 11 1.5 8z${circle(8, 8, 1.75)}`;
const HANDSET = 'M2.5 2.5h3l1 3-1.5 1.3a8 8 0 0 0 4.2 4.2l1.3-1.5 3 1v3C7.5 13.5 2.5 8.5 2.5 2.5z';
const HEART = 'M8 13.5 2.9 8.4A3.15 3.15 0 0 1 8 4.7a3.15 3.15 0 0 1 5.1 3.7z';
const LOCK = 'M3.5 7.5h9V14h-9zM8 10.25v1M5.5 7.5v-3a2.5 2.5 0 0 1 5 0';
const SPEAKER = 'M2 6h2.5L8 3v10L4.5 10H2z';
const STAR = 'M8 1.75l1.9 4 4.35.6-3.15 3.05.75 4.35L8 11.7l-3.85 2.05.75-4.35L1.75 6.35l4.35-.6z';

/** The library's icons that serve as they are. */
const SHARED = {
  attachFile: 'attach',
  check: 'check',
  close: 'close',
  download: 'download',
  edit: 'edit',
  info: 'info',
  menu: 'menu',
  moreHoriz: 'more',
  photo: 'image',
  refresh: 'retry',
  search: 'search',
  settings: 'sliders',
  stop: 'square',
  upload: 'upload',
  warning: 'alert',
} as const;

const PATHS = {
  accountCircle: `${RING}${circle(8, 6.5, 2)}M4 12.7a4.6 4.6 0 0 1 8 0`,
  add: 'M3 8h10M8 3v10',
  arrowBack: 'M13 8H3M7.5 3.5 3 8l4.5 4.5',
  arrowForward: 'M3 8h10M8.5 3.5 13 8l-4.5 4.5',
  calendarToday: CALENDAR,
  call: HANDSET,
  camera: `M1.75 4.75H5L6 3h4l1 1.75h3.25V13H1.75z${circle(8, 8.5, 2)}`,
  delete: 'M2.5 4h11M6 4V2h4v2M4 4l.5 10h7L12 4M6.75 7v4M9.25 7v4',
  error: `${RING}M8 5v3.5M8 11v.01`,
  event: `${CALENDAR}M9.5 9.75h1v1h-1z`,
  fastForward: 'M2 4l5.5 4L2 12zM8.5 4 14 8l-5.5 4z',
  favorite: HEART,
  favoriteOff: HEART + SLASH,
  folder: 'M1.75 3h4.5l1.5 2h6.5v8H1.75z',
  help: `${RING}M6.25 6.5A1.75 1.75 0 1 1 8 8.25v.5M8 11.25v.01`,
  home: 'M2.5 7 8 2l5.5 5v6.5H10V9.5H6v4H2.5z',
  locationOn: `M8 14.25C5 11.5 3.5 9 3.5 6.5a4.5 4.5 0 0 1 9 0c0 2.5-1.5 5-4.5 7.75z${circle(8, 6.5, 1.5)}`,
  lock: `${LOCK}v3`,
  lockOpen: LOCK,
  mail: 'M1.75 3.5h12.5v9H1.75zM2 4l6 4.5L14 4',
  moreVert: 'M7.6 3h.8M7.6 8h.8M7.6 13h.8',
  notifications: BELL,
  notificationsOff: BELL + SLASH,
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  payment: 'M1.75 3.5h12.5v9H1.75zM2 6.5h12M4.5 10h2',
  person: `${circle(8, 5, 2.75)}M2.75 14a5.4 5.4 0 0 1 10.5 0`,
  phone: HANDSET,
  play: 'M4.5 3 13 8l-8.5 5z',
  print: 'M4.5 5.5V2h7v3.5M4.5 11.5H2v-6h12v6h-2.5M4.5 9.5h7V14h-7z',
  rewind: 'M14 4 8.5 8 14 12zM7.5 4 2 8l5.5 4z',
  send: 'M2 2.5 14 8 2 13.5 4 8zM4 8h4.5',
  share: `${circle(4, 8, 1.75)}${circle(12, 3.5, 1.75)}${circle(12, 12.5, 1.75)}M5.6 7.1l4.8-2.7M5.6 8.9l4.8 2.7`,
  shoppingCart: 'M1.5 2.5h2l1.75 8h7.25L14 5H4.2M6 13.5v.01M12 13.5v.01',
  skipNext: 'M3.5 3.5 10 8l-6.5 4.5zM12.5 3.5v9',
  skipPrevious: 'M12.5 3.5 6 8l6.5 4.5zM3.5 3.5v9',
  star: STAR,
  starHalf: STAR,
  starOff: STAR,
  visibility: EYE,
  visibilityOff: EYE + SLASH,
  volumeDown: `${SPEAKER}M10.5 6a2.8 2.8 0 0 1 0 4`,
  volumeMute: SPEAKER,
  volumeOff: `${SPEAKER}M11 6.25l3.5 3.5M14.5 6.25 11 9.75`,
  volumeUp: `${SPEAKER}M10.5 6a2.8 2.8 0 0 1 0 4M12.5 4a5.6 5.6 0 0 1 0 8`,
};

/** A rating is read from how much of each star is filled. */
const FILLS: Record<string, string> = { star: STAR, starHalf: 'M8 1.75v9.95l-3.85 2.05.75-4.35L1.75 6.35l4.35-.6z' };

/** An icon by its name, or from a path of the agent's. An unknown name gets a plain ring. */
export function catalogueIcon(given: Json | undefined): unknown {
  const svgPath = asString(asRecord(given).svgPath);
  if (svgPath)
    return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path class="a2ui-fill" d=${svgPath}></path></svg>`;
  // Models also write the names as the Material font has them, such as `arrow_back`.
  const name = (asString(given) ?? '').trim().replace(/[_-](.)/g, (_, letter: string) => letter.toUpperCase());
  if (Object.hasOwn(SHARED, name)) return icon(SHARED[name as keyof typeof SHARED]);
  if (!Object.hasOwn(PATHS, name)) return name ? icon('ring') : nothing;
  return html`<svg class="icon" data-icon=${name} viewBox="0 0 16 16" aria-hidden="true"><path d=${PATHS[name as keyof typeof PATHS]}></path><path class="a2ui-fill" d=${FILLS[name] ?? nothing}></path></svg>`;
}
