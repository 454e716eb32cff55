import type { Tokens } from 'marked';
import { isSafeLink } from '../../security/url-policy.js';
import type { MarkdownLimit, Syntax } from '../syntax.js';
import { decodeEntities } from './entities.js';
import { InlineLexer, type InlineToken, type LookUp } from './lexer.js';
import { Nesting } from './nesting.js';
import { element, image, leaf, link, type Piece, plainText } from './pieces.js';

const UNTRANSLATED = { translate: 'no' };

export interface Inlines {
  pieces: Piece[];
  /** What a growing text ends inside of. */
  endsIn?: 'emphasis' | 'atom';
  limit?: MarkdownLimit;
}

/** Turns the text of a paragraph, heading or cell into pieces, by way of marked's tokens. */
export class InlineReader {
  readonly #lexer: InlineLexer;

  constructor(private readonly syntax: Syntax) {
    this.#lexer = new InlineLexer(syntax);
  }

  /** `start` is where this text begins in its block. */
  read(text: string, start: number, isGrowing: boolean, lookUp: LookUp): Inlines {
    const lexer = this.#lexer;
    const nesting = this.#nest(lexer.read(text, isGrowing, lookUp), start);
    const wasOpen = isGrowing && !nesting.isPastLimit && nesting.closeOpenEnds();
    return {
      pieces: nesting.finish(),
      endsIn: lexer.endsInAtom ? 'atom' : wasOpen ? 'emphasis' : undefined,
      limit: lexer.isPastLimit ? 'unclosedMarkers' : nesting.limit,
    };
  }

  #nest(tokens: InlineToken[], start: number, nesting: Nesting = new Nesting(this.syntax)): Nesting {
    let at = start;
    for (const token of tokens) {
      if (nesting.isPastLimit) nesting.add([leaf(at, token.raw)]);
      else if (token.type === 'delimiter') nesting.addDelimiter(token, at);
      else if (token.type === 'tag') nesting.addTag(token, at);
      else if (token.type === 'label') this.#nest(token.tokens, at + 1, nesting);
      else nesting.add(this.#piecesOf(token, at));
      at += token.raw.length;
    }
    return nesting;
  }

  #piecesOf(token: Exclude<InlineToken, { type: 'delimiter' | 'tag' | 'label' }>, at: number): Piece[] {
    switch (token.type) {
      case 'text':
        return [leaf(at, decodeEntities(token.text))];
      case 'codespan':
        return token.text ? [element(at, 'code', [leaf(at, token.text)], UNTRANSLATED)] : [];
      case 'br':
        return [element(at, 'br', [])];
      case 'link':
      case 'image':
        return this.#linkOrImage(token, at);
      case 'footnote':
        return [leaf(at, token.number, '#footnote')];
      case 'citation':
        return [leaf(at, token.raw, '#citation')];
      case 'math': {
        const { raw, tex, isDisplay, isClosed } = token;
        return [
          leaf(at, isClosed ? raw : tex, '#math', { tex: isClosed ? tex : '', display: isDisplay ? 'block' : '' }),
        ];
      }
      default:
        return [leaf(at, token.text)];
    }
  }

  #linkOrImage(token: Tokens.Link | Tokens.Image, at: number): Piece[] {
    if (!/^!?\[/.test(token.raw)) {
      // `<std::string>` has the form of a link, and must keep its brackets.
      return link(at, token.href, undefined, [leaf(at, isSafeLink(token.href) ? token.text : token.raw)]);
    }
    const label = this.#nest(token.tokens as InlineToken[], at + 1).finish();
    const [href, title] = [decodeEntities(token.href), decodeEntities(token.title ?? '')];
    return token.type === 'link' ? link(at, href, title, label) : [image(at, href, plainText(label), title)];
  }
}
