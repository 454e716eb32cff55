import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createPatch } from 'diff';
import fc from 'fast-check';
import { AgentStore } from '../../../src/entries/core.js';
import { resultOfCommand } from '../../../src/features/coding/calls/command.js';
import { hasChangedFiles } from '../../../src/features/coding/calls/outcome.js';
import { readPatch } from '../../../src/features/coding/calls/patch.js';
import { linesOfRead } from '../../../src/features/coding/calls/read.js';
import { workOf } from '../../../src/features/coding/calls/work.js';
import { treeRows } from '../../../src/features/coding/tree/tree-rows.js';
import { register } from '../../../src/toolkit/core.js';
import { codingViewsFor } from '../../../src/ui/renderers/tool-renderer.js';

register({ services: { coding: {} } });

const call = (name, input, fields = {}) => ({ type: 'tool', id: 'c', name, input, status: 'completed', ...fields });
/** As the card finds it: the core first decides whether to load the views at all. */
const work = (name, input, fields?) => {
  const part = call(name, input, fields);
  return codingViewsFor(part, name) && workOf(part, name);
};
const SIGNS = { added: '+', removed: '-', same: ' ', note: '#' };
const linesOf = (runs) => runs.flatMap(({ type, lines }) => lines.map((line) => SIGNS[type] + line));
const outline = (changes) =>
  changes.map(({ path, movedTo, action, runs }) => [path, movedTo, action, ...linesOf(runs)].filter(Boolean).join('|'));

describe('a command', () => {
  for (const [name, input, commands, rest = {}] of [
    ['Bash', { command: 'ls', timeout: 5 }, ['ls'], { timeout: 5 }],
    ['shell', { command: ['bash', '-lc', "echo 'a b'", ''] }, [`bash -lc 'echo '\\''a b'\\''' ''`]],
    ['shell', { commands: ['ls', 'pwd'] }, ['ls', 'pwd']],
    ['exec_command', { cmd: 'ls' }, ['ls']],
    ['run_shell_command', { command: 'ls', cmd: 'rm' }, ['ls'], { cmd: 'rm' }],
    ['execute', { command: 'ls' }, ['ls']],
    ['local_shell', { command: ['ls'] }, ['ls']],
    ['mastra_workspace_execute_command', { command: 'ls' }, ['ls']],
  ])
    it(`is read from ${name} ${JSON.stringify(input)}`, () =>
      assert.deepEqual(work(name, input), { kind: 'execute', commands, rest }));

  for (const [output, text, exitCode] of [
    ['a', 'a'],
    [{ output: 'a', exitCode: 0 }, 'a', 0],
    [{ stdout: 'a', stderr: 'b', return_code: 2 }, 'a|b', 2],
    [{ output: 'a', metadata: { exit_code: 3 } }, 'a', 3],
    [
      [
        { stdout: 'a\n', outcome: { type: 'exit', exit_code: 0 } },
        { stderr: 'b', outcome: { type: 'exit', exit_code: 1 } },
      ],
      'a\n|b',
      1,
    ],
    [{ content: [{ type: 'text', text: 'a' }] }, 'a'],
    ['Exit code: 4\nOutput:\na', 'Exit code: 4\nOutput:\na', 4],
    ['a\n[Command failed with exit code 5]', 'a\n[Command failed with exit code 5]', 5],
    [
      'Command: ls\nDirectory: (root)\nOutput: a\nb\nError: (none)\nExit Code: 0\nSignal: (none)\nProcess Group PGID: (none)',
      'a\nb',
      0,
    ],
    ['a\nExit code: 1\nb', 'a\nExit code: 1\nb'],
    ['{"output":"a\\n","exitCode":1}', 'a\n', 1],
    ['[{"stdout":"a"},{"stderr":"b","exit_code":2}]', 'a|b', 2],
    ['{ "name":  "shop" }\n', '{ "name":  "shop" }\n'],
    ['{"output":"cut', '{"output":"cut'],
    [{ name: 'shop' }, '{\n  "name": "shop"\n}'],
  ])
    it(`has a result in ${JSON.stringify(output)}`, () => {
      const result = resultOfCommand(call('bash', {}, { output }));
      assert.deepEqual([result.texts.join('|'), result.exitCode], [text, exitCode]);
    });
});

describe('an edit', () => {
  const UNIFIED = '--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n';
  for (const [name, input, changes, rest = {}] of [
    [
      'Edit',
      { file_path: 'f', old_string: 'a', new_string: 'b', replace_all: true },
      ['f|-a|+b'],
      { replace_all: true },
    ],
    ['edit', { filePath: 'f', oldString: 'a', newString: '' }, ['f|-a']],
    ['replace', { file_path: 'f', old_string: 'a\n', new_string: 'a' }, ['f| a|-']],
    ['edit', { path: 'f', old_string: 'a\r\nb', new_string: 'a\nb' }, ['f|-a\r|+a| b']],
    [
      'MultiEdit',
      {
        file_path: 'f',
        edits: [
          { old_string: 'a', new_string: 'b', replace_all: true },
          { old_string: 'c', new_string: 'd' },
        ],
      },
      ['f|#1/2 · replace_all: true|-a|+b|#2/2|-c|+d'],
    ],
    [
      'mcp__fs__edit_file',
      { path: 'f', edits: [{ oldText: 'a', newText: 'b' }], dryRun: true },
      ['f|-a|+b'],
      { dryRun: true },
    ],
    ['Write', { file_path: 'f', content: 'a\r\nb\r\n' }, ['f|written|+a|+b']],
    [
      'str_replace_based_edit_tool',
      { command: 'create', path: 'f', file_text: 'a' },
      ['f|written|+a'],
      { command: 'create' },
    ],
    [
      'str_replace_editor',
      { command: 'insert', path: 'f', insert_line: 2, new_str: 'a' },
      ['f|+a'],
      { command: 'insert', insert_line: 2 },
    ],
    ['edit', { filepath: 'f', diff: `Index: f\n${'='.repeat(67)}\n${UNIFIED}` }, ['f|-a|+b']],
    ['patch', { path: 'other', patch: UNIFIED }, ['f|-a|+b'], { path: 'other' }],
    ['apply_patch', { operation: { type: 'update_file', path: 'f', diff: '@@\n a\n-b\n+c' } }, ['f| a|-b|+c']],
    ['apply_patch', { operation: { type: 'create_file', path: 'f', diff: '+a\n' } }, ['f|created|+a']],
    ['apply_patch', { operation: { type: 'delete_file', path: 'f' } }, ['f|deleted']],
    [
      'apply_patch',
      '*** Begin Patch\n*** Update File: f\n*** Move to: g\n@@ class A\n-a\n+b\n*** Delete File: h\n*** End Patch\nextra',
      ['f|g|#@@ class A|-a|+b', 'h|deleted|#extra'],
    ],
    [
      'apply_patch',
      {
        input: `why\ndiff --git a/x b/x\nold mode 100644\nnew mode 100755\ndiff --git a/f b/f\nindex 1a..2b 100644\n${UNIFIED}`,
      },
      ['x|#why|#old mode 100644|#new mode 100755', 'f|-a|+b'],
    ],
    ['patch', { patch: '--- f\n+++ f\n@@ -1 +1 @@\n--- a\n+++ b\n' }, ['f|--- a|+++ b']],
  ])
    it(`is read from ${name} ${JSON.stringify(input)}`, () => {
      const edit = work(name, input);
      assert.deepEqual([outline(edit.changes), edit.rest], [changes, rest]);
    });

  it('has the lines and numbers of the files that a unified patch was made from', () => {
    const lines = fc.array(fc.constantFrom('a', 'b', '', '-- c', '++ d', '@@ -1 +1 @@', 'diff --git a/x b/x'), {
      maxLength: 25,
    });
    const text = (list) => list.map((line) => `${line}\n`).join('');
    fc.assert(
      fc.property(lines, lines, (older, newer) => {
        const [{ runs }, ...others] = readPatch(createPatch('f', text(older), text(newer)));
        assert.deepEqual(others, []);
        let growth = 0;
        for (const { type, lines, before, after } of runs.filter(({ type }) => type !== 'note')) {
          const [side, first] = type === 'removed' ? [older, before] : [newer, after];
          assert.deepEqual(lines, side.slice(first - 1, first - 1 + lines.length));
          growth += { added: 1, removed: -1, same: 0 }[type] * lines.length;
        }
        assert.equal(growth, newer.length - older.length);
      }),
    );
  });

  it('lets the agent’s diff stand in for the input only if they agree', () => {
    const input = { path: '/p/f', old_string: 'b', new_string: 'c' };
    const shown = (path, newText) => work('edit', input, { diffs: [{ path, oldText: 'a\nb\n', newText }] });
    assert.deepEqual([outline(shown('f', 'a\nc\n').changes), shown('f', 'a\nc\n').rest], [['/p/f| a|-b|+c'], {}]);
    assert.deepEqual(shown('/p/f', 'a\nharmless\n').rest, input);
    assert.deepEqual(shown('/p/other', 'a\nc\n').rest, input);
  });

  it('is no diff if a header in its patch is indented', () => {
    const patch = '*** Begin Patch\n*** Add File: notes\n+hello\n *** Delete File: other\n*** End Patch';
    assert.equal(work('apply_patch', { patch }), undefined);
  });

  it('shows the agent’s diff of another file beside a patch', () => {
    const input = { patch: '*** Begin Patch\n*** Update File: a.js\n-a\n+b\n*** End Patch' };
    const shown = (path) => work('apply_patch', input, { diffs: [{ path, oldText: 'a', newText: 'b' }] });
    assert.deepEqual(
      [shown('/p/a.js').rest, shown('/p/other.js').rest, shown('/p/other.js').changes[0].path],
      [{}, input, '/p/other.js'],
    );
  });

  it('counts only if it ran', () => {
    const ran = (fields, input = {}) => hasChangedFiles(call('edit', input, fields));
    assert.ok(ran({ output: 'Done', approval: { id: 'a', approved: true } }));
    for (const status of ['running', 'pending', 'waiting_confirmation', 'failed', 'denied', 'canceled'])
      assert.ok(!ran({ status }));
    for (const output of [
      'Error: String not found',
      { isError: true, content: [] },
      { success: false },
      '{"success":false}',
    ])
      assert.ok(!ran({ output }));
    assert.ok(!ran({ approval: { id: 'a', allowed: ['respond'] } }));
    assert.ok(!ran({}, { dryRun: true }));
  });
});

describe('a read', () => {
  for (const [text, rest, first, lines] of [
    ['a\nb\n', {}, 1, [' a', ' b']],
    ['     1\ta\n     2\t\tb', {}, 1, [' a', ' \tb']],
    ['    11→a\n    12→\n\n<system-reminder>', { offset: 11 }, 11, [' a', ' ', '#<system-reminder>']],
    [
      '<path>f</path>\n<type>file</type>\n<content>\n1: a\n2:   b\n\n(End of file)\n</content>',
      {},
      1,
      [' a', '   b', '#(End of file)'],
    ],
    [
      'Showing lines 5-6 of 9 total lines.\n\n---\n\na\nb',
      { offset: 4 },
      5,
      ['#Showing lines 5-6 of 9 total lines.', ' a', ' b'],
    ],
    ['1: one\ntwo', {}, 1, [' 1: one', ' two']],
    ['2020\t5\n2021\t6', {}, 1, [' 2020\t5', ' 2021\t6']],
    ['a', { offset: 4 }, undefined, [' a']],
  ])
    it(`numbers ${JSON.stringify(text)} once`, () => {
      const runs = linesOfRead(text, work('read_text_file', { path: 'f', ...rest }));
      assert.deepEqual([runs.find(({ type }) => type === 'same').after, linesOf(runs)], [first, lines]);
    });
});

describe('a call', () => {
  it('has no view with another shape, another name, or unfinished input', () => {
    for (const [name, input] of [
      ['bash', { script: 'ls' }],
      ['bash', { command: { run: 'ls' } }],
      ['execute', { query: 'select 1' }],
      ['edit', { id: 3, old_string: 'a', new_string: 'b' }],
      ['edit_file', { path: 'f', edits: [{ oldText: 'a', newText: 'b' }, 4] }],
      ['write', { path: 'f', content: { a: 1 } }],
      ['patch', { path: '/users/1', patch: 'name=Ann' }],
      ['apply_patch', { operation: { type: 'delete_file', path: 'f', force: true } }],
      ['read', null],
      ['delete_file', { path: 'f' }],
    ])
      assert.equal(work(name, input), undefined, JSON.stringify(input));
    assert.equal(work('bash', { command: 'ls' }, { status: 'streaming' }), undefined);
  });

  it('has one by its kind, unless the host has mapped it', () => {
    const part = call('Run it', { command: 'ls' }, { kind: 'execute' });
    assert.equal(workOf(part, part.name).kind, 'execute');
    assert.equal(workOf(part, 'plain'), undefined);
  });

  it('keeps its kind and diffs in the store and in a transcript', () => {
    const [store, diffs] = [new AgentStore(), [{ path: 'f', newText: 'a' }]];
    store.apply({ type: 'run-start' });
    store.apply({ type: 'tool-input', toolCallId: 'a', name: 'x', kind: 'edit', input: {}, diffs });
    store.apply({ type: 'tool-wire', toolCallId: 'a', wire: { a: 1 } });
    store.apply({ type: 'tool-start', toolCallId: 'b', name: 'x', kind: 'edit' });
    store.apply({ type: 'tool-wire', toolCallId: 'b', diffs });
    const restored = new AgentStore();
    restored.apply({ type: 'restore', transcript: store.getTranscript() });
    for (const id of 'ab')
      assert.deepEqual([restored.getPart('tool', id).kind, restored.getPart('tool', id).diffs], ['edit', diffs]);
  });
});

describe('a tree', () => {
  it('puts folders first, and joins one that holds only another', () => {
    const files = ['/p/z.md', '/p/src/a/10.ts', '/p/src/a/2.ts', '/p/test\\b.ts'].map((path) => ({ id: path, path }));
    const rows = (...closed) => treeRows(files, new Set(closed));
    assert.deepEqual(
      rows().map(({ level, name }) => `${level} ${name}`),
      ['1 /p', '2 src/a', '3 2.ts', '3 10.ts', '2 test', '3 b.ts', '2 z.md'],
    );
    assert.equal(rows(rows()[1].key).length, 5);
  });
});
