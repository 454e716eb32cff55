// Large artifacts of each kind.
export interface Kind {
  mediaType: string;
  piece: (index: number) => string;
  around?: [string, string];
  /** What shows once the artifact is complete. */
  ready: string;
}

export const prose = (index: number): string =>
  `## Part ${index}\n\nSome **bold** words, and a [link](/a) in a sentence.\n\n`;
export const point = (index: number): string => `{"day":${index % 30},"count":${index},"note":"a row of data"},`;
export const KINDS: Record<string, Kind> = {
  markdown: { mediaType: 'text/markdown', piece: prose, ready: '.page' },
  code: {
    mediaType: 'text/x-python',
    piece: (index) => `total_${index} = compute("item", ${index})  # note\n`,
    ready: 'pre',
  },
  html: {
    mediaType: 'text/html',
    piece: (index) => `<p>Paragraph ${index} has <b>some</b> words in it.</p>\n`,
    ready: 'iframe',
  },
  svg: {
    mediaType: 'image/svg+xml',
    piece: (index) => `<circle cx="${index % 300}" cy="${index % 140}" r="2"/>\n`,
    around: ['<svg>', '</svg>'],
    ready: 'img',
  },
  'json-one-line': { mediaType: 'application/json', piece: point, around: ['[', '0]'], ready: '.listing' },
  csv: { mediaType: 'text/csv', piece: (index) => `${index},"Item, ${index}",${index * 1.5}\n`, ready: 'table' },
  chart: {
    mediaType: 'application/vnd.vegalite+json',
    piece: (index) => `${point(index)}\n`,
    around: ['{"mark":"bar","encoding":{"x":{"field":"day"},"y":{"aggregate":"count"}},"data":{"values":[', '{}]}}'],
    ready: 'img',
  },
  mermaid: {
    mediaType: 'text/vnd.mermaid',
    piece: (index) => `a${index} --> b\n`,
    around: ['flowchart TD\n', ''],
    ready: '[part=notice], img',
  },
  image: { mediaType: 'image/png', piece: () => 'AAAA', ready: '.picture' },
};

export function contentOf(
  { piece, around: [start, end] = ['', ''] }: Pick<Kind, 'piece' | 'around'>,
  size: number,
): string {
  let content = start;
  for (let index = 0; content.length < size; index++) content += piece(index);
  return content + end;
}
