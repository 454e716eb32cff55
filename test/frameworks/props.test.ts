// The settings of the composer and of messages, as each framework's templates see them.
import { resolve } from 'node:path';
import { describe, it } from 'node:test';
import { emptyProject } from '../entries/project.js';

const RIGHT = `{
  draft: 'Hello',
  whileRunning: 'queue',
  dictation: true,
  commands: [{ name: 'sum', description: 'Sums up', prompt: 'Sum up' }],
  mentions: async (query) => [{ id: query.trim(), label: 'Ada' }],
  model: 'large',
  models: [{ id: 'large', label: 'Large', contextWindow: 200_000 }],
  showUsage: true,
  feedback: true,
  followUps: async (answer, { signal }) => (signal.aborted ? [] : [answer.id, { label: 'More', prompt: 'Say more' }]),
  messageRenderers: { footer: ({ usage, rating }, { container }) => container.append(\`\${usage?.totalTokens} \${rating}\`) },
}`;

const WRONG = [
  'draft: 1',
  "whileRunning: 'wait'",
  "dictation: 'yes'",
  'commands: [{ label: 1 }]',
  'mentions: () => [{ id: 1 }]',
  "models: [{ id: 'large', label: 'Large', contextWindow: 'wide' }]",
  'followUps: [1]',
  'messageRenderers: { header: () => {} }',
];

/** For each framework: how to name the props of `agent-chat`, and its handlers of two events. */
const FRAMEWORKS = {
  react: ["import('react').ComponentProps<typeof library.AgentChat>", 'onAgentModelChange', 'onAgentFeedback'],
  vue: [
    "InstanceType<import('vue').GlobalComponents['agent-chat']>['$props']",
    'onAgentModelChange',
    'onAgentFeedback',
  ],
  svelte: ["import('svelte/elements').SvelteHTMLElements['agent-chat']", 'onagent-model-change', 'onagent-feedback'],
};

const sourceFor = (name, [props, onModel, onFeedback]) => `
import * as library from 'agent-ui-elements/${name}';
declare function give(props: ${props}): void;
give(${RIGHT});
give({ followUps: true });
give({ '${onModel}': ({ detail }) => detail.model.trim(), '${onFeedback}': ({ detail }) => detail.comment?.trim() });
${WRONG.map((prop) => `// @ts-expect-error\ngive({ ${prop} });`).join('\n')}
`;

const HOOK = `
import type { Message } from 'agent-ui-elements';
give({ messageRenderers: library.useRenderers<Message>({ footer: ({ part }: { part: Message }) => part.id }).renderers });
`;

describe('the props of agent-chat', () => {
  const project = emptyProject();

  it('take what they should, and nothing else, in React, Vue and Svelte', async () => {
    await project.install(await project.pack(), 'react', '@types/react', 'vue', 'svelte');
    for (const [name, framework] of Object.entries(FRAMEWORKS))
      project.write({ [`${name}.ts`]: sourceFor(name, framework) + (name === 'react' ? HOOK : '') });
    const compilerOptions = { module: 'NodeNext', strict: true, noEmit: true, skipLibCheck: true, types: [] };
    project.write({ 'tsconfig.json': JSON.stringify({ compilerOptions }) });
    await project.run(`node "${resolve('node_modules/typescript/bin/tsc')}"`);
  });
});
