// A Chinese table of strings has the keys of English ones, and gzip pays for each key again.
import { type ESTree, parseSync } from 'vite';
import { applyEdits, type Edit } from './syntax-tree.ts';

interface Table {
  name: string;
  node: ESTree.Node;
  texts: Map<string, string>;
}

/** A tag whose values are tables, and whose text has a string, or none, for each of their keys in turn. */
const TAG = `function __withKeysOf(texts, ...tables) {
  const values = texts.at(-1).split('|');
  return Object.fromEntries(tables.flatMap(Object.keys).map((key, at) => [key, values[at]]).filter(([, value]) => value));
}`;
/** What such a text cannot hold. */
const UNFIT = /^$|[|`\\\n]|\$\{/;

function tableOf({ id, init }: ESTree.VariableDeclarator): Table[] {
  if (id.type !== 'Identifier' || init?.type !== 'ObjectExpression') return [];
  const texts = new Map<string, string>();
  for (const item of init.properties) {
    if (item.type !== 'Property' || item.computed || item.key.type !== 'Identifier') return [];
    if (item.value.type !== 'Literal' || typeof item.value.value !== 'string') return [];
    texts.set(item.key.name, item.value.value);
  }
  return [{ name: id.name, node: init, texts }];
}

const isChinese = ({ texts }: Table): boolean => [...texts.values()].some((text) => /\p{sc=Han}/u.test(text));

/** The code, with each Chinese table made from the keys of earlier tables. No line moves, so source maps hold. */
export function withSharedKeys(code: string): string {
  const tables = parseSync('chunk.js', code).program.body.flatMap((node) =>
    node.type === 'VariableDeclaration' ? node.declarations.flatMap(tableOf) : [],
  );
  const edits = tables.flatMap(({ node, texts }, index): Edit[] => {
    if (!isChinese(tables[index] as Table) || [...texts.values()].some((text) => UNFIT.test(text))) return [];
    const keysOf = (table: Table): string[] => [...table.texts.keys()];
    const sources = tables
      .slice(0, index)
      .filter(
        (table) => !isChinese(table) && keysOf(table).filter((key) => texts.has(key)).length > table.texts.size / 2,
      );
    if (!sources.length) return [];
    const shared = sources.flatMap(keysOf);
    const own = [...texts.keys()].filter((key) => !shared.includes(key));
    const keys = [...sources.map(({ name }) => name), ...(own.length ? [`{ ${own.map((key) => `${key}: 0`)} }`] : [])];
    const values = [...shared, ...own].map((key) => texts.get(key) ?? '').join('|');
    const lineEnds = code.slice(node.start, node.end).replace(/.+/g, '');
    return [[node, `__withKeysOf\`${keys.map((key) => `\${${key}}`).join('')}${values}\`${lineEnds}`]];
  });
  return edits.length ? `${applyEdits(code, edits)}\n${TAG}` : code;
}
