import { readdirSync, readFileSync } from 'node:fs';
import { Lexer, Marked } from 'marked';
import { build, type ESTree, parseSync, type Plugin, type Rolldown, Visitor } from 'vite';
import { applyEdits, type Edit } from './syntax-tree.ts';

const ENTRY = 'virtual:marked-lexer';

/** The rules of marked's tokenizer that `src/markdown/` calls. */
function usedRules(): Set<string> {
  const files = readdirSync('src/markdown', { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.ts'),
  );
  const source = files.map((file) => readFileSync(`src/markdown/${file}`, 'utf8')).join('');
  return new Set(source.match(/(?<=tokenizer\.)\w+(?=\()/gi));
}

/**
 * marked without the methods of its lexer and tokenizer that nothing here calls, since a bundler keeps a class whole.
 * Our lexers do their own nesting, and override the two methods that the kept rules call back.
 */
function withoutUnusedMethods(code: string): string {
  const used = usedRules();
  const unused: ESTree.Span[] = [];
  const nameOf = (member: ESTree.ClassElement): string =>
    member.type === 'MethodDefinition' &&
    member.kind === 'method' &&
    (member.key.type === 'Identifier' || member.key.type === 'PrivateIdentifier')
      ? member.key.name
      : '';
  new Visitor({
    ClassBody({ body }) {
      if (!body.some((member) => /^(reflink|blockTokens)$/.test(nameOf(member)))) return;
      unused.push(...body.filter((member) => nameOf(member) && !used.has(nameOf(member))));
    },
  }).visit(parseSync('marked.js', code).program);
  return applyEdits(
    code,
    unused.map((member) => [member, '']),
  );
}

/** Our lexers are all for GFM. The small patterns go where they are used, so that their names are not spelled out twice. */
function forGfmOnly(code: string): string {
  const other: Record<string, unknown> = new Lexer({ gfm: true }).tokenizer.rules.other;
  return code
    .replace(/this\.options\.(pedantic|breaks|gfm)\b/g, (_, option) => `(${option === 'gfm'})`)
    .replace(/this\.rules\.other\.(\w+)/g, (whole, name: string) =>
      other[name] instanceof RegExp ? `(${other[name]})` : whole,
    );
}

/** The source of a table of patterns, with only these names in it. */
function tableOf(rules: object, names: Set<string>): string {
  const kept = Object.entries(rules).filter(([name, rule]) => names.has(name) && rule instanceof RegExp);
  return `{ ${kept.map(([name, rule]) => `${name}: ${rule}`).join()} }`;
}

/**
 * marked assembles some 150 patterns as it loads, in three dialects. This puts the finished GFM patterns with these
 * names in place of its tables, and marks all else that it works out as free to drop.
 */
function withOnlyPatterns(code: string, names: Set<string>): string {
  const { block, inline, other } = new Lexer({ gfm: true }).tokenizer.rules;
  const edits: Edit[] = [];
  for (const statement of parseSync('marked.js', code).program.body) {
    for (const { init } of statement.type === 'VariableDeclaration' ? statement.declarations : []) {
      if (!init) continue;
      const keys =
        init.type === 'ObjectExpression'
          ? init.properties.map(({ start }) => /^\w*/.exec(code.slice(start, start + 40))?.[0])
          : [];
      if (keys.includes('gfm') && keys.includes('normal'))
        edits.push([init, `{ gfm: ${tableOf(keys.includes('breaks') ? inline : block, names)} }`]);
      else if (keys.includes('caret')) edits.push([init, tableOf(other, names)]);
      else if (/^(Call|Object)Expression$/.test(init.type))
        edits.push([init, `/* @__PURE__ */ (() => (${code.slice(init.start, init.end)}))()`]);
    }
  }
  return applyEdits(code, edits);
}

/** marked with the lexer as its only export. A first build with no patterns shows which of them the rest reads. */
export async function smallMarked(): Promise<string> {
  const bare = await bundleLexer(new Set());
  return bundleLexer(new Set(bare.match(/(?<=\.)\w+/g)));
}

async function bundleLexer(patterns: Set<string>): Promise<string> {
  const entry: Plugin = {
    name: 'marked-lexer',
    resolveId: (id) => (id === ENTRY ? id : null),
    load: (id) => (id === ENTRY ? "export { Lexer } from 'marked';" : null),
    transform: (code, id) => (id === ENTRY ? null : withOnlyPatterns(forGfmOnly(withoutUnusedMethods(code)), patterns)),
  };
  const result = (await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    plugins: [entry],
    build: {
      write: false,
      minify: false,
      target: 'es2022',
      rolldownOptions: {
        input: ENTRY,
        preserveEntrySignatures: 'strict',
        treeshake: {
          propertyReadSideEffects: false,
          propertyWriteSideEffects: false,
          manualPureFunctions: [Marked.name],
        },
      },
    },
  })) as Rolldown.RolldownOutput;
  return result.output[0].code;
}

/**
 * marked sets up its HTML renderer as it loads, so a bundler must keep that. The assumptions that let it go are true
 * of marked and not of every library, so it is shaken apart from the rest. Mermaid still gets all of it.
 */
export function shakeMarked(): Plugin {
  return {
    name: 'shake-marked',
    enforce: 'pre',
    apply: 'build',
    resolveId: {
      filter: { id: /^marked$/ },
      handler: (_source, importer) => (importer?.includes('/src/markdown/') ? `\0${ENTRY}` : null),
    },
    load: { filter: { id: /^\0virtual:marked-lexer$/ }, handler: smallMarked },
  };
}
