import type { Links, Token, Tokens } from 'marked';
import { Lexer } from '../marked.js';
import type { Definition } from '../blocks/blocks.js';
import type { Syntax, TagToken } from '../syntax.js';
import { CITATION, HALF_CITATION } from './citations.js';
import { type DelimiterToken, readDelimiter } from './delimiters.js';
import { type MathToken, readMath } from './math.js';
import { HALF_MARKER, HALF_TAG, readOpenCode, readOpenLabel } from './open-ends.js';
import { HALF_MARK, type MarkToken, readMark, textBefore } from './provider-marks.js';

export type InlineToken =
  | Tokens.Text
  | Tokens.Escape
  | Tokens.Codespan
  | Tokens.Br
  | Tokens.Link
  | Tokens.Image
  | DelimiterToken
  | MathToken
  | MarkToken
  | TagToken
  | { type: 'footnote'; raw: string; number: string }
  | { type: 'citation'; raw: string }
  /** A link that is still arriving, of which only the label shows. */
  | { type: 'label'; raw: string; tokens: InlineToken[] }
  /** Shown exactly as `text`, with no entities. */
  | { type: 'verbatim'; raw: string; text: string };

export type LookUp = (label: string) => Definition | undefined;

/** Everything that can start a token other than text. An email address is found by its `@`. */
const STOPS = /[\\`$<&[\]*_~\n@【［\ue200-\ue206]|!\[|(?<!\S)!$|\b(?:https?:\/\/|www\.)/gi;
/** A bare URL ends before full-width punctuation and closing emphasis, and its host before CJK text. */
const BARE_URL =
  /^(?:https?:\/\/)?[\w.:@%-]*(?:[/?#](?:(?!\*\*|~~)[^\s<>`\u3000-\u303f\ue200-\ue206\uff00-\uff65“”‘’…—])*)?/i;
const MAX_URL_LENGTH = 8192;
const MAX_MAILBOX_LENGTH = 64;

const text = (raw: string, shown = raw): Tokens.Text => ({ type: 'text', raw, text: shown });
const verbatim = (raw: string, shown: string): InlineToken => ({ type: 'verbatim', raw, text: shown });

/**
 * marked's inline lexer, changed in three ways. It picks the rule by the next character. It leaves emphasis as flat
 * delimiters, since marked searches ahead from every opener and has no rule for CJK. And in a text that is still
 * arriving, it reads what is open at the end as if it were closed.
 */
export class InlineLexer extends Lexer {
  /** The last text had more unclosed markers than the limit. */
  isPastLimit = false;
  /** The last text ended inside code, math or a URL, where it must not be cut. */
  endsInAtom = false;

  #isGrowing = false;
  #unclosed = 0;
  #lookUp: LookUp = () => undefined;
  readonly #links = new Proxy({} as Links, { get: (_, label: string) => this.#linkFor(label) });

  constructor(private readonly syntax: Syntax) {
    super({ gfm: true });
  }

  read(src: string, isGrowing: boolean, lookUp: LookUp): InlineToken[] {
    this.#lookUp = lookUp;
    this.#unclosed = 0;
    this.isPastLimit = this.endsInAtom = this.state.inLink = false;
    return this.#scan(src, isGrowing);
  }

  /** marked calls this for the label of a link. */
  override inlineTokens(src: string): Token[] {
    return this.#scan(src, false) as Token[];
  }

  #linkFor(label: string): Definition | undefined {
    return label.startsWith('^') ? undefined : this.#lookUp(label);
  }

  #scan(src: string, isGrowing: boolean): InlineToken[] {
    const tokens: InlineToken[] = [];
    let textStart = 0;
    for (let from = 0; from < src.length;) {
      STOPS.lastIndex = from;
      const stop = STOPS.exec(src);
      if (!stop) break;
      const index = stop.index - lengthBefore(src, stop.index, textStart);
      this.#isGrowing = isGrowing;
      const token = this.#readAt(src, index, stop[0]);
      this.isPastLimit ||= this.#unclosed > this.syntax.limits.unclosedMarkers;
      if (token) {
        const before = src.slice(textStart, index);
        if (before) tokens.push(text(before, textBefore(token, before)));
        tokens.push(token);
        textStart = index + token.raw.length;
      }
      if (this.isPastLimit) break;
      from = Math.max(textStart, endOfRun(src, stop.index, token ? 0 : stop[0].length));
    }
    if (textStart < src.length) tokens.push(text(src.slice(textStart)));
    return tokens;
  }

  #readAt(src: string, index: number, stop: string): InlineToken | undefined {
    const rest = src.slice(index);
    if (this.#isGrowing && HALF_MARKER.test(rest)) return verbatim(rest, '');
    switch (stop) {
      case '\n':
        return { type: 'br', raw: /^[ \t]*\n/.exec(rest)?.[0] ?? stop };
      case '*':
      case '_':
      case '~':
        return readDelimiter(src, index);
      case '`':
        return (
          this.tokenizer.codespan(rest) ??
          (this.#isGrowing ? this.#unfinished(readOpenCode(rest)) : this.#countUnclosed())
        );
      case '$':
      case '\\':
        // The label of a link is within a sentence, wherever it stands.
        return this.#readMathOrEscape(rest, this.state.inLink ? ' ' : src.slice(Math.max(0, index - 2), index));
      case '<':
        return this.#readAngled(rest);
      case '[':
      case '![':
        return this.#readBracketed(rest, /\w/.test(src.charAt(index - 1)));
      case ']':
        // A pair such as `[1]` does not count as unclosed. A link with a broken URL does.
        if (this.#unclosed && rest[1] !== '(') this.#unclosed--;
        return undefined;
      case '&':
      case '!':
        return undefined;
      default:
        // The stops outside ASCII all start a mark or a citation.
        if (stop > '~') return this.#readMark(rest) ?? this.#readCitation(rest);
        return this.state.inLink ? undefined : this.#readAddress(rest, stop === '@');
    }
  }

  #countUnclosed(): undefined {
    this.#unclosed++;
  }

  #unfinished(token: InlineToken): InlineToken {
    this.endsInAtom = true;
    return token;
  }

  #readMathOrEscape(rest: string, before: string): InlineToken | undefined {
    const math = readMath(rest, this.#isGrowing, before);
    if (math) return math.isClosed ? math : this.#unfinished(math);
    if (rest.startsWith('\\(')) this.#countUnclosed();
    return rest.startsWith('\\\n') ? { type: 'br', raw: '\\\n' } : this.tokenizer.escape(rest);
  }

  #readAngled(rest: string): InlineToken | undefined {
    const [raw] = /^<br[ \t]*\/?>(?:[ \t]*\n)?/i.exec(rest) ?? [];
    if (raw) return { type: 'br', raw };
    const { html } = this.syntax;
    const token = (this.state.inLink ? undefined : this.tokenizer.autolink(rest)) ?? html?.readTag(rest);
    if (token || !this.#isGrowing) return token;
    if (/^<https?:[^\s>]*$/i.test(rest)) return this.#unfinished(verbatim(rest, rest.slice(1)));
    return html && HALF_TAG.test(rest) ? this.#unfinished(verbatim(rest, '')) : undefined;
  }

  #readBracketed(rest: string, followsWord: boolean): InlineToken | undefined {
    const isGrowing = this.#isGrowing;
    const [raw, label] = /^\[(\^[^\s[\]]{1,200})\]/.exec(rest) ?? [];
    const note = label && !this.state.inLink && this.#lookUp(label.toLowerCase());
    if (raw && note) return { type: 'footnote', raw, number: note.href };

    const link = this.tokenizer.link(rest);
    if (link) return link;
    const citation = this.#readCitation(rest);
    if (citation) return citation;
    const openLabel = isGrowing ? readOpenLabel(rest, followsWord) : undefined;
    if (openLabel !== undefined) {
      this.state.inLink = true;
      return this.#unfinished({ type: 'label', raw: rest, tokens: this.#scan(openLabel, true) });
    }
    const reference = this.tokenizer.reflink(rest, this.#links);
    if (reference && reference.type !== 'text') return reference;
    return rest.startsWith('!') ? text('!') : this.#countUnclosed();
  }

  #readMark(rest: string): InlineToken | undefined {
    if (this.#isGrowing && HALF_MARK.test(rest)) return this.#unfinished({ type: 'mark', raw: rest, text: '' });
    return readMark(rest);
  }

  #readCitation(rest: string): InlineToken | undefined {
    if (!this.syntax.hasCitations || this.state.inLink) return undefined;
    if (this.#isGrowing && HALF_CITATION.test(rest)) return this.#unfinished(verbatim(rest, ''));
    const [raw] = CITATION.exec(rest) ?? [];
    if (!raw || (this.#isGrowing && /^\([^\s)]*$/.test(rest.slice(raw.length)))) return undefined;
    const isLink = this.#linkFor(raw.slice(1, -1)) ?? this.tokenizer.reflink(rest, this.#links)?.type === 'link';
    return isLink ? undefined : { type: 'citation', raw };
  }

  #readAddress(rest: string, isMail: boolean): InlineToken | undefined {
    const [extent = ''] = (isMail ? /^[\w.+-]+@[\w.-]*/ : BARE_URL).exec(rest) ?? [];
    if (this.#isGrowing && /^[*_~]?$/.test(rest.slice(extent.length))) return this.#unfinished(verbatim(rest, extent));
    if (extent.length > MAX_URL_LENGTH) return verbatim(extent, extent);
    return this.tokenizer.url(extent);
  }
}

/** How much of the text before a stop belongs to its token: spaces before a line end, a mailbox before `@`. */
function lengthBefore(src: string, index: number, textStart: number): number {
  const belongs = src[index] === '\n' ? /[ \t]/ : src[index] === '@' ? /[\w.+-]/ : undefined;
  const earliest = src[index] === '@' ? Math.max(textStart, index - MAX_MAILBOX_LENGTH) : textStart;
  let start = index;
  while (belongs && start > earliest && belongs.test(src.charAt(start - 1))) start--;
  return index - start;
}

/** Where to look next after a stop that started nothing. A run of markers fails as a whole. */
function endOfRun(src: string, index: number, length: number): number {
  let end = index + length;
  if (length === 1 && '`$*_~'.includes(src.charAt(index))) while (src[end] === src[index]) end++;
  return end;
}
