// The script's coding scene: run the test, read the file, change one colour, and test again.
import { DENIED } from './guards.js';
import { FILE, TEST_COMMAND } from './project.js';
import type { Move, Turn } from './turn.js';

const DARKER = '#5d5d67';

interface Output {
  output?: string;
  exitCode?: number;
}

export function fixTest({ lines, outputs, lastAnswer }: Turn): Move {
  const [firstRun, file, edit, secondRun] = outputs;
  const [before, after] = [firstRun, secondRun].map((run) => (run ? (JSON.parse(run) as Output) : undefined));
  const test = { name: 'bash', input: { command: TEST_COMMAND } };
  if (!before) return { text: lines.willTest, calls: [test] };
  if (!before.exitCode) return { text: lines.alreadyPasses };
  if (!file) return { calls: [{ name: 'read_file', input: { path: FILE } }] };
  if (lastAnswer?.startsWith(DENIED)) return { text: lines.notEdited };
  if (edit) return after ? { text: after.exitCode ? lines.stillFails : lines.fixed } : { calls: [test] };

  const name = /✗ ([\w-]+)/.exec(before.output ?? '')?.[1] ?? '';
  const rule = file.slice(Math.max(0, file.indexOf(':root'))).trimEnd();
  const changed = rule.replace(new RegExp(`(?<=${name}: *)[^ ;\\n][^;\\n]*`), DARKER);
  const input = { path: FILE, old_string: rule, new_string: changed };
  return { text: lines.willEdit(name), calls: [{ name: 'edit_file', input }] };
}
