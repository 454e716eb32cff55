// Some providers leave their own citation marks in the text, such as `【4:0†source】`. These refer to nothing that the page has.

export interface MarkToken {
  /** A `mark` also takes the space before it, which would otherwise stand before a full stop. */
  type: 'mark' | 'verbatim';
  raw: string;
  /** The name that it stands for in the sentence, if any. */
  text: string;
}

const MARK =
  /^(?:【[^【】†\n]*†[^【】\n]*(?:】|$)|\ue200(?:\w*entity\ue202\["\w*", ?"([^"\n]*)")?[^\ue200\ue201\n]*\ue201|\ue200[\w\ue202]*|[\ue201-\ue206])/;
/** The start of one, at the very end of a text that is still arriving. */
export const HALF_MARK = /^(?:【(?:[!-~]{0,200}|[^【】†\n]{0,200}†[^【】\n]{0,300})|\ue200[^\ue200\ue201\n]{0,2000})$/;
const CODE_OR_MARK_START = /(`{3,99}|~{3,99})[^]*?(?:\1|$)|(`+).*?\2|([【\ue200-\ue206])/g;

/** The mark at the start of a text. */
export function readMark(src: string): MarkToken | undefined {
  const [raw, text = ''] = MARK.exec(src) ?? [];
  if (!raw) return undefined;
  return { type: !text && /^[\s.,;:!?)。，【\ue200]?$/.test(src.charAt(raw.length)) ? 'mark' : 'verbatim', raw, text };
}

/** Markdown without the marks that its reader does not see. Those in code stay. */
export function withoutMarks(markdown: string): string {
  let [kept, from] = ['', 0];
  for (const { index, 3: start } of markdown.matchAll(CODE_OR_MARK_START)) {
    const mark = start && index >= from && readMark(markdown.slice(index));
    if (!mark) continue;
    kept += textBefore(mark, markdown.slice(from, index)) + mark.text;
    from = index + mark.raw.length;
  }
  return kept + markdown.slice(from);
}

/** What shows of the text before a token. */
export const textBefore = ({ type }: { type: string }, text: string): string =>
  type === 'mark' ? text.replace(/ $/, '') : text;
