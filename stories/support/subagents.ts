import type { Message, Part, ToolPart } from '../../src/entries/core.js';
import { text } from './parts.js';

export const spokenBy = (agent: string, parts: Part[], status: Message['status'] = 'completed'): Message => ({
  id: agent,
  role: 'assistant',
  status,
  agent,
  parts,
});

export function delegation(description: string, status: ToolPart['status'], message: Message): ToolPart {
  return { type: 'tool', id: message.id, name: 'task', status, input: { description }, messages: [message] };
}

export const researcher = delegation(
  'Find why sum() fails',
  'completed',
  spokenBy('researcher', [
    text('I will search the repository.'),
    {
      type: 'tool',
      id: 'grep',
      name: 'search_files',
      status: 'completed',
      input: { pattern: 'sum(' },
      output: 'src/sum.ts:2',
    },
    text('`sum()` subtracts its second argument, in line 2 of **src/sum.ts**.'),
  ]),
);

export const tester = delegation(
  'Run the tests',
  'running',
  spokenBy('tester', [text('Running the suite in watch mode')], 'streaming'),
);
