import type { Alert } from './blocks.js';
import type { Line } from './line.js';
import { lineTokenizer } from './line-tokenizer.js';
import { startTable } from './tables.js';
import type { BlockTree } from './tree.js';

export const CODE_INDENT = 4;

/** `container`: the rest of the line is its content. `leaf`: the line is used up. `tooDeep`: it shows as text. */
type Started = 'container' | 'leaf' | 'tooDeep' | undefined;
type Start = (tree: BlockTree, line: Line) => Started;

const isTooDeep = (tree: BlockTree): boolean => tree.depth >= tree.syntax.limits.markdownDepth;

export function takeQuoteMarker(line: Line): void {
  line.take(1);
  line.skip(1);
}

const quote: Start = (tree, line) => {
  if (isTooDeep(tree)) return 'tooDeep';
  takeQuoteMarker(line);
  const [marker = '', kind] = /^\[!(note|tip|important|warning|caution)\]/i.exec(line.body) ?? [];
  tree.open({ type: 'quote', items: [], alert: kind?.toLowerCase() as Alert | undefined });
  if (kind) line.take(marker.length);
  return 'container';
};

const heading: Start = (tree, { body }) => {
  // To marked, as to JavaScript, these separators end a line.
  const token = lineTokenizer.heading(body.replace(/[\u2028\u2029]/g, (mark) => `&#${mark.charCodeAt(0)};`));
  if (token) tree.open({ type: 'heading', tag: `h${token.depth}`, text: token.text });
  return token && 'leaf';
};

function openCode(tree: BlockTree, items: string[], indent: number, fence = '', language = ''): Started {
  tree.open({
    type: 'code',
    items,
    language,
    line: tree.lineCount,
    fence,
    indent,
    isOutdented: false,
    inner: 0,
    blanks: '',
  });
  return 'leaf';
}

const fence: Start = (tree, { body, indent }) => {
  const [run] = /^(?:`{3,}(?![^`]*`)|~{3,})/.exec(body) ?? [];
  return run ? openCode(tree, [], indent, run, /\S+/.exec(body.slice(run.length))?.[0]) : undefined;
};

const table: Start = (tree, { body }) => {
  const { current } = tree;
  return current.type === 'paragraph' && startTable(tree, current, body) ? 'leaf' : undefined;
};

const underline: Start = (tree, { body }) => {
  const { current } = tree;
  if (current.type !== 'paragraph' || !/^(?:=+|-+)[ \t]*$/.test(body) || !tree.extractDefinitions()) return undefined;
  tree.dropTip();
  tree.open({ type: 'heading', tag: body.startsWith('=') ? 'h1' : 'h2', text: current.text });
  return 'leaf';
};

const rule: Start = (tree, { body }) => {
  if (!lineTokenizer.hr(body)) return undefined;
  tree.open({ type: 'rule' });
  return 'leaf';
};

const item: Start = (tree, line) => {
  const [whole, digits] = /^(?:[*+-]|(\d{1,9})[.)])(?=[ \t]|$)/.exec(line.body) ?? [];
  if (!whole) return undefined;
  const start = digits === undefined ? undefined : Number(digits);
  // A sentence that happens to wrap before a number starts no list.
  if (tree.current.type === 'paragraph' && ((start ?? 1) !== 1 || line.body.trimEnd() === whole)) return undefined;
  if (isTooDeep(tree)) return 'tooDeep';

  const before = line.indent + whole.length;
  line.take(whole.length);
  const gap = line.body && line.indent <= CODE_INDENT ? line.indent : 1;
  line.skip(gap);
  const [box, tick] = (!line.indent && /^\[([ xX])\](?:[ \t]+|$)/.exec(line.body)) || [];
  const marker = whole.slice(-1);
  const { current } = tree;
  if (current.type !== 'list' || current.marker !== marker) {
    tree.open({ type: 'list', items: [], marker, start, isLoose: false });
  }
  tree.open({ type: 'item', items: [], indent: before + gap, checked: box ? tick !== ' ' : undefined });
  if (box) line.take(box.length);
  return 'container';
};

const footnote: Start = (tree, line) => {
  const [marker, label] = /^\[(\^[^\s[\]]{1,200})\]:[ \t]*/.exec(line.body) ?? [];
  if (!marker || !label) return undefined;
  line.take(marker.length);
  tree.open({ type: 'footnote', items: [] });
  tree.define(label.toLowerCase(), { href: String(tree.footnotes.items.length) });
  return 'container';
};

const details: Start = (tree, line) => {
  const [tag] = /^<(?:details(?:\s[^<>]*)?|\/details\s*)>[ \t]*/i.exec(line.body) ?? [];
  if (!tag) return undefined;
  if (tag.startsWith('</')) {
    const index = tree.openBlocks.findLastIndex(({ type }) => type === 'details');
    if (index < 0) return undefined;
    tree.close(index);
  } else {
    if (isTooDeep(tree)) return 'tooDeep';
    tree.open({ type: 'details', items: [], startsOpen: /\sopen\b/i.test(tag) });
  }
  line.take(tag.length);
  return 'container';
};

const summary: Start = (tree, line) => {
  const [whole, text = ''] = /^<summary[^<>]*>(.*?)(?:<\/summary>[ \t]*|$)/i.exec(line.body) ?? [];
  if (!whole || tree.current.type !== 'details') return undefined;
  tree.open({ type: 'heading', tag: 'summary', text });
  line.take(whole.length);
  return 'container';
};

const html: Start = (tree, line) => {
  if (!tree.syntax.html) return undefined;
  const started = details(tree, line) ?? summary(tree, line);
  if (started || !tree.syntax.html.startsBlock(line.body)) return started;
  tree.open({ type: 'html', text: line.body });
  return 'leaf';
};

/** What a line can start, by its first character, in order of precedence. */
const STARTS = new Map(
  Object.entries({
    '>': [quote],
    '#': [heading],
    '`~': [fence],
    '|:': [table],
    '=': [underline],
    '-': [underline, table, rule, item],
    '*_': [rule, item],
    '+0123456789': [item],
    '[': [footnote],
    '<': [html],
  }).flatMap(([characters, starts]) => [...characters].map((character) => [character, starts] as const)),
);

/** Opens the block that the rest of a line starts, if it starts one. */
export function startBlock(tree: BlockTree, line: Line): Started {
  if (line.indent >= CODE_INDENT) {
    if (!line.body || tree.tip.type === 'paragraph' || tree.current.type === 'table') return undefined;
    line.skip(CODE_INDENT);
    return openCode(tree, [line.rest], CODE_INDENT);
  }
  for (const start of STARTS.get(line.body.charAt(0)) ?? []) {
    const started = start(tree, line);
    if (started) return started;
  }
  return undefined;
}
