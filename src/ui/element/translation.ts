// A browser's translator puts `<font>` elements in place of text nodes. Lit and the Markdown views still write to those
// nodes, and insert before them. So each goes back in, empty, and its next change ends the translation of its parent.

type Translated = [text: Text, font: ChildNode, original: string];

/** For each emptied node: it and its siblings. */
const translated = new WeakMap<Node, Translated[]>();
/** Watches the emptied nodes, which may outlast a move of their element. */
let textObserver: MutationObserver | undefined;

const isFont = (node: Node): boolean => node.nodeName === 'FONT';

/** Puts back the text nodes that these changes to one parent replaced. */
function putBack(records: MutationRecord[]): void {
  const fonts = records.flatMap(({ addedNodes }) => [...addedNodes].filter(isFont)) as ChildNode[];
  const texts = records.flatMap(({ removedNodes }) => [...removedNodes].filter((node) => node instanceof Text));
  const siblings: Translated[] = [];
  texts.forEach((text, index) => {
    const font = (fonts[index] ?? fonts.at(-1)) as ChildNode;
    const { data } = text;
    // It may have been moved into the font.
    text.replaceWith(data);
    font.before(text);
    if (!data) return;
    siblings.push([text, font, data]);
    translated.set(text, siblings);
    text.data = '';
    (textObserver ??= new MutationObserver(handleMutations)).observe(text, { characterData: true });
  });
}

function undoIfChanged(node: Node): void {
  const siblings = translated.get(node);
  if (!siblings?.some(([text, font]) => text.data || text.parentNode !== font.parentNode)) return;
  for (const [text, font, original] of siblings.splice(0)) {
    font.remove();
    text.data ||= original;
  }
}

function handleMutations(records: MutationRecord[]): void {
  const byParent = new Map<Node, MutationRecord[]>();
  for (const { target, addedNodes } of records) if ([...addedNodes].some(isFont)) byParent.set(target, []);
  for (const record of records) byParent.get(record.target)?.push(record);
  byParent.forEach(putBack);
  // Each token comes by here, and most pages are never translated.
  if (textObserver) for (const { target, removedNodes } of records) [target, ...removedNodes].forEach(undoIfChanged);
}

/** Keeps the text in a shadow root able to change after the page was translated. */
export function outlastTranslation(root: Node, signal: AbortSignal): void {
  const observer = new MutationObserver(handleMutations);
  observer.observe(root, { childList: true, subtree: true });
  signal.onabort = () => observer.disconnect();
}
