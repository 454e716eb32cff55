// Models write labels with parentheses and leave out the quotes that Mermaid needs around them.

const CLOSERS: Record<string, string> = { '[': ']', '(': ')', '{': '}', '>': ']' };
/** The brackets inside the outer ones that are part of a shape, as in `[(cylinder)]` and `(((circle)))`. */
const INNER_BRACKETS = ['(((', '((', '([', '[[', '[(', '{{'];
/** Front matter, directives and comments, and then the word that names the kind of diagram. */
const HEAD = /^(?:\s*---\n[^]*?\n---[ \t]*\n)?(?:\s*%%(?:\{(?:(?!\}%%)[^])*\}%%|(?!\{).*\n))*\s*(\w+)/;
const NO_LABELS = /^\s*(?:%%|::|(?:classDef|class|style|linkStyle|click|accTitle|accDescr)[\s:])/;
/** What is passed over: strings, shape data, and the text in a link such as `-- text -->`. Then a label's start. */
const LABEL_START =
  /"[^"]*"|@\{[^}]*\}|(?<![-=.])(?:--|==|-\.)(?![-=.>]|[ox]\s).*?(?:--|==|\.-)|\|([^|]*)\||(?<=[\p{L}\p{N}_])[ \t]?([[({>])/gu;

const isQuoted = (label: string): boolean => /^\s*"[^"]*"\s*$/.test(label);
const quoted = (label: string): string =>
  isQuoted(label) || !label.trim() ? label : `"${label.trim().replaceAll('"', '#34;')}"`;
const withLiteralParens = (text: string): string =>
  text.replace(/"[^"]*"|[()]/g, (mark) => (mark.length > 1 ? mark : `#${mark.charCodeAt(0)};`));

/** The index of the bracket that closes the one at `start`. Brackets of other kinds need not be balanced. */
function closerOf(text: string, start: number): number {
  const opener = text.charAt(start).replace('>', '[');
  for (let at = start + 1, depth = 1; at < text.length; at++) {
    if (text[at] === '"') at = Math.max(at, text.indexOf('"', at + 1));
    else if (text[at] === opener) depth++;
    else if (text[at] === CLOSERS[opener] && !--depth) return at;
  }
  return -1;
}

/** A node's shape, from its first bracket to its last, with the label in quotes. */
function quoteShape(shape: string): string {
  const isWrappedAt = (at: number): boolean => closerOf(shape, at) === shape.length - 1 - at;
  const inner = INNER_BRACKETS.find((run) => shape.startsWith(run) && isWrappedAt(1) && isWrappedAt(run.length - 1));
  const width = /^\[[/\\].*[/\\]\]$/.test(shape) ? 2 : (inner?.length ?? 1);
  return shape.slice(0, width) + quoted(shape.slice(width, -width)) + shape.slice(-width);
}

function quoteShapes(line: string): string {
  let [done, from] = ['', (LABEL_START.lastIndex = 0)];
  for (let match; (match = LABEL_START.exec(line));) {
    const [, edgeLabel, opener] = match;
    if (edgeLabel === undefined && !opener) continue;
    const start = LABEL_START.lastIndex - 1;
    const end = opener ? closerOf(line, start) : start;
    if (end < 0) break;
    done += line.slice(from, match.index);
    done += opener ? quoteShape(line.slice(start, end + 1)) : `|${quoted(edgeLabel ?? '')}|`;
    from = LABEL_START.lastIndex = end + 1;
  }
  return done + line.slice(from);
}

function quoteFlowchartLine(line: string): string {
  const [, keyword, title = ''] = /^(\s*subgraph\s+)(.*[^\s;])/.exec(line) ?? [];
  // A subgraph has a title, or an id and a title in square brackets.
  return keyword && !/^[^()]*\[.*\]$/.test(title) ? keyword + quoted(title) : quoteShapes(line);
}

/** A line of a mind map or a board is one node: a shape with an optional id, or else plain text. */
function quoteOutlineLine(line: string): string {
  const [start = ''] = /^\s*(?!\s)(?:[\w.-]*(?=\()|[^\s()[\]{}]*(?=[[{])|[^()[\]{}]*(?=\[|\(\(|\{\{))/.exec(line) ?? [];
  const end = /[[({]/.test(line.charAt(start.length)) ? closerOf(line, start.length) + 1 : 0;
  if (end && /^\s*(?:$|@\{|:::)/.test(line.slice(end)))
    return start + quoteShape(line.slice(start.length, end)) + line.slice(end);
  const isCloud = /^\s*[^\s()]*\).*\(\s*$/.test(line);
  return isCloud ? line : withLiteralParens(line);
}

const quoteRelationship = (line: string): string =>
  line.replace(/^(?=[^:"]*(?:--|\.\.))([^:"]*:)(.*)/, (_, entities: string, label: string) => entities + quoted(label));

/** The title of a chart or an axis, and each category. */
const quoteAxis = (line: string): string =>
  line.replace(/"[^"]*"|(?<=title |-axis |[[,])[^,[\]"]{0,200}\)(?:[^,[\]"]*(?=[,\]]))?/g, (label) => quoted(label));

const LINE_QUOTERS = new Map([
  ['flowchart', quoteFlowchartLine],
  ['graph', quoteFlowchartLine],
  ['block', quoteShapes],
  ['mindmap', quoteOutlineLine],
  ['kanban', quoteOutlineLine],
  ['erDiagram', quoteRelationship],
  ['quadrantChart', withLiteralParens],
  ['xychart', quoteAxis],
]);

/** The texts to try to draw, in order: the source as it is, and with the parentheses in its labels as text. */
export function readingsOf(source: string): string[] {
  const text = source.replace(/\r\n?/g, '\n');
  const [head = '', kind = ''] = HEAD.exec(text) ?? [];
  const quoteLine = LINE_QUOTERS.get(kind);
  if (!quoteLine) return [source];
  const repaired =
    head + text.slice(head.length).replace(/.+/g, (line) => (NO_LABELS.test(line) ? line : quoteLine(line)));
  // In an outline, `Pay (card)` is no error, but would show only "card".
  return quoteLine === quoteOutlineLine ? [repaired, source] : [source, repaired];
}
