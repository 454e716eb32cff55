// Builds the chart engine: Vega and our code around it in one file, with the meter's calls in all of Vega.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { build, type ESTree, parseSync, type Plugin, type Rolldown, Visitor } from 'vite';
import { onFunctions } from './syntax-tree.ts';

const ENTRY = 'src/features/chart/chart-engine.ts';
const METER = resolve('src/features/chart/meter.ts');
const SPECIFIER = /'\.\/chart-engine\.js'/g;
/** Vega's transforms that no Vega-Lite chart is compiled to. */
const UNUSED = /\/node_modules\/vega-(crossfilter|force|hierarchy|label|wordcloud)\//;
/** Vega measures text on a canvas of the document. In a worker it would guess, and cut labels that fit. */
const CANVAS = `export const canvas = (width, height) => new OffscreenCanvas(width, height);
export const image = () => globalThis.Image ?? null;`;
const BULK = /^(\w*Array|repeat|padStart|padEnd)$/;

/** The code with a count of each turn of a loop, each call of a function that makes calls, and each array's length. */
export function withMeter(code: string, fileName: string): string {
  const insertions: [at: number, order: number, text: string][] = [];
  // At one place, what ends comes before what starts, and an inner wrapper lies inside an outer one.
  const wrap = ({ start, end }: ESTree.Span, before: string, after: string, nesting = 0): void =>
    void insertions.push([start, 1e9 - (end - start) + nesting, before], [end, end - start - nesting, after]);
  const labels = new Map<ESTree.Node, ESTree.Node>();
  const callsSoFar: number[] = [];
  let calls = 0;

  const loop = (node: ESTree.Node & { body: ESTree.Node }): void => {
    wrap(labels.get(node) ?? node, '{let $turns=0;', '}', 0.5);
    wrap(node.body, '{$turn(++$turns);', '}');
  };
  const call = ({ callee, arguments: [first] }: ESTree.CallExpression | ESTree.NewExpression): void => {
    calls++;
    const name = callee.type === 'MemberExpression' ? callee.property : callee;
    const isBulk = name.type === 'Identifier' && BULK.test(name.name) && !/^(is|to)/.test(name.name);
    if (isBulk && first && first.type !== 'SpreadElement') wrap(first, '$sized(', ')');
  };
  const enter = (): unknown => callsSoFar.push(calls);
  const exit = ({ body }: { body: ESTree.Node | null }): void => {
    if (callsSoFar.pop() === calls || !body) return;
    if (body.type === 'BlockStatement') insertions.push([body.start + 1, 0, '$step();']);
    else wrap(body, '($step(),', ')');
  };
  new Visitor({
    LabeledStatement: (node) => labels.set(node.body, labels.get(node) ?? node),
    ForStatement: loop,
    ForInStatement: loop,
    ForOfStatement: loop,
    WhileStatement: loop,
    DoWhileStatement: loop,
    CallExpression: call,
    NewExpression: call,
    ...onFunctions(enter, exit),
  }).visit(parseSync(fileName, code).program);

  insertions.sort(([a, first], [b, second]) => a - b || first - second);
  const pieces = insertions.map(([at, , text], index) => code.slice(insertions[index - 1]?.[0] ?? 0, at) + text);
  const meter = `import { step as $step, turn as $turn, sized as $sized } from ${JSON.stringify(METER)};`;
  return meter + pieces.join('') + code.slice(insertions.at(-1)?.[0] ?? 0);
}

async function buildEngine(): Promise<string> {
  // Papa Parse takes one pass over its text, and is no ES module.
  const isMetered = (id: string): boolean => /\/node_modules\/(?!papaparse).*\.m?js$/.test(id);
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    plugins: [
      {
        name: 'meter',
        load: (id) => (UNUSED.test(id) ? 'export {};' : id.includes('/node_modules/vega-canvas/') ? CANVAS : null),
        transform: (code, id) => (isMetered(id) ? withMeter(code, id) : null),
      },
    ],
    build: {
      target: 'es2022',
      write: false,
      lib: { entry: ENTRY, formats: ['es'] },
      rolldownOptions: { output: { minify: true, comments: { legal: true, annotation: false, jsdoc: false } } },
    },
  })) as [Rolldown.RolldownOutput];
  // Tools that guess a file's format lose track in the long lines, and miss the export at their end.
  return `export {};\n${output[0].code}`;
}

/** Ships the engine in `extras/`, and points the bundle's chart view at it. */
export function shipChartEngine(): Plugin {
  return {
    name: 'ship-chart-engine',
    enforce: 'pre',
    async transform(code, id) {
      if (!id.endsWith('/features/chart/chart-view.ts')) return null;
      const source = await buildEngine();
      const name = `chart-engine-${createHash('sha256').update(source).digest('hex').slice(0, 8)}.js`;
      this.emitFile({ type: 'asset', fileName: `extras/${name}`, source });
      const linked = code
        .replace(SPECIFIER, `/* @vite-ignore */ './${name}'`)
        .replace(/import\(.*\)/, 'import(/* @vite-ignore */ locateEngine().href)');
      return { code: linked, map: null };
    },
  };
}

/** Points the module that bundlers take at the same file. Their own copy of Vega would have no meter. */
export function linkChartEngine(view: string): string {
  const name = readdirSync('dist/extras').find((file) => file.startsWith('chart-engine-'));
  return view.replace(SPECIFIER, `'../../../extras/${name}'`);
}
