import type { Agent, AgentEvent } from '../../src/entries/core.js';
import { pause } from './pace.js';
import { write } from './report-agent.js';

export const CODING_PROMPT = 'The retry test times out. Find out why and fix it.';

const BEFORE = `export async function retry<T>(action: () => Promise<T>, tries = 5): Promise<T> {
  for (let attempt = 1; ; ) {
    try {
      return await action();
    } catch (error) {
      if (attempt === tries) throw error;
      await sleep(250 * 2 ** attempt);
    }
  }
}
`;
const EDIT = { path: 'src/retry.ts', old_string: '; ; )', new_string: '; ; attempt++)' };
const DIFF = { path: EDIT.path, oldText: BEFORE, newText: BEFORE.replace(EDIT.old_string, EDIT.new_string) };
const TEST_LINES = ['\x1b[32m✔\x1b[0m waits longer each time', '\x1b[32m✔\x1b[0m gives up after five tries', 'pass 2'];
const STEPS = ['Read the code', 'Fix the loop', 'Run the tests'];
const TOOL_MS = 600;

function plan(id: string, current: number, status: string): AgentEvent {
  const steps = STEPS.map((title, index) => ({
    title,
    status: index < current ? 'completed' : index === current ? status : 'pending',
  }));
  return { type: 'task', task: { id, title: 'Fix the retry test', steps } };
}

async function* runTests(): AsyncGenerator<AgentEvent> {
  let output = '';
  for (const line of TEST_LINES) {
    yield { type: 'tool-result', toolCallId: 'test', output: (output += `${line}\n`), preliminary: true };
    await pause(TOOL_MS);
  }
  yield { type: 'tool-result', toolCallId: 'test', output: { output, exitCode: 0 } };
}

/** Reads a file, changes it, and asks before it runs a command. */
export const codingAgent: Agent = async function* ({ trigger, messages }, signal) {
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === 'user'));
  const id = `fix-${turn[0]?.id}`;
  const command = turn.flatMap(({ parts }) => parts).findLast((part) => part.type === 'tool' && part.approval);
  const approved = trigger !== 'send' && command?.type === 'tool' ? command.approval?.approved : undefined;
  if (approved !== undefined) {
    if (approved) yield* runTests();
    yield plan(id, 2, approved ? 'completed' : 'canceled');
    return yield* write('text', approved ? 'The test passes now.' : 'The change is made, but not tested.', signal);
  }
  yield plan(id, 0, 'running');
  yield { type: 'tool-input', toolCallId: 'read', name: 'read_file', input: { path: 'src/retry.ts' } };
  await pause(TOOL_MS);
  yield { type: 'tool-result', toolCallId: 'read', output: BEFORE };
  yield plan(id, 1, 'running');
  yield* write('text', 'The loop never adds to `attempt`, so it never gives up.', signal);
  yield { type: 'tool-input', toolCallId: 'edit', name: 'edit_file', input: EDIT, diffs: [DIFF] };
  await pause(TOOL_MS);
  yield { type: 'tool-result', toolCallId: 'edit', output: 'Done.' };
  yield plan(id, 2, 'waiting_confirmation');
  yield { type: 'tool-input', toolCallId: 'test', name: 'run_command', input: { command: 'npm test -- retry' } };
  yield { type: 'approval-request', toolCallId: 'test', approval: { id: 'run', impact: 'It runs in your checkout.' } };
};
