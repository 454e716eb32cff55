import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { describe, it } from 'node:test';
import { ESLint } from 'eslint';
import ts from 'typescript';

/** What each file imports. Types, dynamic imports and declaration merging count too. */
function importGraph() {
  const files = readdirSync('src', { recursive: true }).filter((file) => file.endsWith('.ts'));
  const importsOf = (file) =>
    ts
      .preProcessFile(readFileSync(join('src', file), 'utf8'))
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => posix.join(posix.dirname(file), fileName).replace(/js$/, 'ts'));
  return new Map(files.map((file) => file.replaceAll('\\', '/')).map((file) => [file, importsOf(file)]));
}

function cyclesIn(graph) {
  const [cycles, done] = [[], new Set()];
  const visit = (file, path) => {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(' > '));
    if (path.includes(file) || done.has(file)) return;
    for (const next of graph.get(file) ?? []) visit(next, [...path, file]);
    done.add(file);
  };
  for (const file of graph.keys()) visit(file, []);
  return cycles;
}

describe('the source', () => {
  const graph = importGraph();

  it('has no files that import each other in a circle', () => {
    assert.deepEqual(cyclesIn(graph), []);
  });

  it('would be found to have a circle if it had one', () => {
    assert.notDeepEqual(cyclesIn(new Map([...graph, ['core/limits.ts', ['core/store/store.ts']]])), []);
  });
});

describe('the linter', () => {
  const eslint = new ESLint({
    overrideConfig: { languageOptions: { parserOptions: { projectService: false } } },
    ruleFilter: ({ ruleId }) => ruleId === 'no-restricted-imports',
  });
  const refuses = async (filePath, source) =>
    (await eslint.lintText(`import '${source}';`, { filePath }))[0].messages.some(({ ruleId }) => ruleId);

  for (const [file, source, isRefused] of [
    ['features/tasks/a.ts', '../../toolkit/ui.js', false],
    ['features/tasks/a.ts', '../../elements/task-panel/define.js', false],
    ['features/tasks/a.ts', '../../elements/agent-stream/define.js', true],
    ['features/tasks/a.ts', '../../core/limits.js', true],
    ['features/tasks/a.ts', '../sources/sources.js', true],
    ['features/new/a.ts', '../../elements/task-panel/define.js', true],
    ['features/history/storage/a.ts', '../../../toolkit/core.js', false],
    ['features/history/storage/a.ts', '../../../core/limits.js', true],
    ['elements/agent-stream/a.ts', '../../features/tasks/eager.js', true],
    ['elements/agent-stream/a.ts', '../task-panel/define.js', true],
    ['elements/task-panel/a.ts', '../../features/sources/sources.js', true],
    ['core/a.ts', '../client/client.js', true],
  ]) {
    it(`${isRefused ? 'refuses' : 'allows'} ${source} in ${file}`, async () => {
      assert.equal(await refuses(`src/${file}`, source), isRefused);
    });
  }
});
