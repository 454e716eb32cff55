/** How a stretch of output looks. Colours are the terminal's own sixteen, from 0. */
export interface TextStyle {
  color?: number;
  background?: number;
  bold?: boolean;
  dim?: boolean;
  italic?: boolean;
  underline?: boolean;
  inverse?: boolean;
  strike?: boolean;
  href?: string;
}

const SWITCHES: Record<number, TextStyle> = {
  1: { bold: true },
  2: { dim: true },
  3: { italic: true },
  4: { underline: true },
  7: { inverse: true },
  9: { strike: true },
  22: { bold: false, dim: false },
  23: { italic: false },
  24: { underline: false },
  27: { inverse: false },
  29: { strike: false },
  39: { color: undefined },
  49: { background: undefined },
};
const GREY = 8;

/** The nearest of the sixteen, since only those are known to be readable in both schemes. */
function nearest(channels: number[]): number {
  const [low, high] = [Math.min(...channels), Math.max(...channels)];
  if (high - low <= high / 4) return GREY;
  return channels.reduce((color, value, bit) => color | (value > (low + high) / 2 ? 1 << bit : 0), 0);
}

/** Reads what follows 38 or 48, and takes it off the list. */
function takeColor(values: number[]): number | undefined {
  const mode = values.shift();
  if (mode === 2) return nearest(values.splice(0, 3));
  const index = mode === 5 ? values.shift() : undefined;
  if (index === undefined || index < 16) return index;
  return index > 231 ? GREY : nearest([36, 6, 1].map((step) => Math.floor((index - 16) / step) % 6));
}

/** The style after a "select graphic rendition" sequence. A group is one parameter with its sub-parameters. */
export function restyle(before: TextStyle, groups: string[][]): TextStyle {
  let style = { ...before };
  const codes = groups.length ? groups.map(([code]) => Number(code)) : [0];
  const total = codes.length;
  while (codes.length) {
    const own = (groups[total - codes.length] ?? []).slice(1).map(Number);
    const code = codes.shift() ?? 0;
    const layer = (code >= 40 && code < 50) || code >= 100 ? 'background' : 'color';
    // With colons, the number of a colour space may stand before red, green and blue.
    if (own.length > 4) own.splice(1, 1);
    if (code === 0) style = { href: style.href };
    else if (code === 38 || code === 48) style[layer] = takeColor(own.length ? own : codes);
    else if (code === 58) takeColor(own.length ? own : codes);
    else if (/^(3|4|9|10)[0-7]$/.test(String(code))) style[layer] = (code % 10) + (code >= 90 ? 8 : 0);
    else Object.assign(style, SWITCHES[code === 4 && own[0] === 0 ? 24 : code]);
  }
  return style;
}
