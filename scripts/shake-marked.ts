import { readdirSync, readFileSync } from 'node:fs';
import { Marked } from 'marked';
import { build, type ESTree, parseSync, type Plugin, type Rolldown, Visitor } from 'vite';
import { applyEdits } from './syntax-tree.ts';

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
    member.type === 'MethodDefinition' && member.kind === 'method' && member.key.type === 'Identifier'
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

/** marked alone, with the lexer as its only export. */
async function bundleLexer(): Promise<string> {
  const entry: Plugin = {
    name: 'marked-lexer',
    resolveId: (id) => (id === ENTRY ? id : null),
    load: (id) => (id === ENTRY ? "export { Lexer } from 'marked';" : null),
    transform: (code, id) => (id === ENTRY ? null : withoutUnusedMethods(code)),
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
    load: { filter: { id: /^\0virtual:marked-lexer$/ }, handler: bundleLexer },
  };
}
