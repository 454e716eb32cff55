import type { ArtifactPart, Message, ToolPart } from '../../src/entries/core.js';

const call = (name: string, input: ToolPart['input'], fields: Partial<ToolPart> = {}): ToolPart => ({
  type: 'tool',
  id: `${name}-${JSON.stringify(input).length}`,
  name,
  status: 'completed',
  input,
  ...fields,
});

const paint = (code: number | string, text: string): string => `\x1b[${code}m${text}\x1b[0m`;

export const asking = (part: ToolPart): ToolPart => ({
  ...part,
  status: 'waiting_confirmation',
  output: undefined,
  approval: { id: part.id },
});

const TEST_OUTPUT = [
  `${paint('1;7;36', ' RUN ')} v3.2.4 ${paint(90, '/home/ann/shop')}`,
  ...['cart', 'prices', 'stock', 'orders', 'users', 'search', 'mail', 'tax'].map(
    (name) => ` ${paint(32, '✓')} src/${name}.test.ts ${paint(2, '(3 tests)')} ${paint(33, '12ms')}`,
  ),
  'Collecting 10%\rCollecting 100%',
  ` ${paint('41;1', ' FAIL ')} src/sum.test.ts ${paint(31, 'expected 3, got -1')}`,
  `Report: ${paint(36, 'http://localhost:51204/report')}`,
  '',
  ` Tests ${paint('1;31', '1 failed')} | ${paint('1;32', '24 passed')}\n`,
].join('\n');

const sixteen = (base: number): string =>
  [base, base + 60]
    .map((first) => Array.from({ length: 8 }, (_, at) => paint(first + at, ` ${first + at} `)).join(''))
    .join('\n');

const SUM = 'import { round } from "./round.js";\n\nexport function sum(a, b) {\n  return round(a - b);\n}\n';
const PATCH = `*** Begin Patch
*** Update File: src/cart/total.ts
@@ export function total(items)
   let sum = 0;
-  for (const item of items) sum += item.price;
+  for (const item of items) sum += item.price * item.count;
   return sum;
*** Add File: src/cart/total.test.ts
+import { total } from './total.js';
+
+test('counts each item', () => expect(total([{ price: 2, count: 3 }])).toBe(6));
*** Delete File: src/legacy/total.js
*** End Patch`;

export const command = call(
  'bash',
  { command: 'npm test -- --reporter=verbose', description: 'Run the tests', cwd: '/home/ann/shop' },
  { output: { output: TEST_OUTPUT, exitCode: 1 } },
);
export const runningCommand: ToolPart = { ...command, status: 'running', output: TEST_OUTPUT };
export const colours = call(
  'bash',
  { command: './colours.sh' },
  { status: 'running', output: `${sixteen(30)}\n${sixteen(40)}` },
);
export const edit = call(
  'edit',
  {
    file_path: '/home/ann/shop/src/maths/sum.js',
    old_string: 'round(a - b)',
    new_string: 'round(a + b)',
    replace_all: false,
  },
  {
    output: 'Edit applied successfully.',
    diffs: [{ path: '/home/ann/shop/src/maths/sum.js', oldText: SUM, newText: SUM.replace('a - b', 'a + b') }],
  },
);
export const severalEdits = call('edit_file', {
  path: 'src/maths/round.js',
  edits: [
    { oldText: 'const DIGITS = 0;', newText: 'const DIGITS = 2;' },
    {
      oldText: '  return Math.round(value);',
      newText: '  const factor = 10 ** DIGITS;\n  return Math.round(value * factor) / factor;',
    },
  ],
});
export const patch = call('apply_patch', PATCH);
export const write = call('write_file', { path: 'README.md', content: '# Shop\n\nRun `npm test` before you push.\n' });
export const read = call(
  'read_file',
  { file_path: '/home/ann/shop/src/maths/sum.js' },
  {
    output: SUM.trimEnd()
      .split('\n')
      .map((line, at) => `     ${at + 1}\t${line}`)
      .join('\n'),
  },
);

export const answer: Message = {
  id: 'answer',
  role: 'assistant',
  status: 'completed',
  parts: [severalEdits, patch, write, { type: 'text', text: 'The total now counts each item, and the tests pass.' }],
};

export const files: ArtifactPart[] = [
  'package.json',
  'src/components/cart/CartList.tsx',
  'src/components/cart/CartRow.tsx',
  'src/components/Header.tsx',
  'src/index.ts',
  'test/cart.test.ts',
].map((title) => ({
  type: 'artifact',
  id: title,
  version: 1,
  title,
  mediaType: 'text/plain',
  content: `// ${title}\n`,
}));
