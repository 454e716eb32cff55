import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { StructuredToolInterface } from '@langchain/core/tools';
import { tool } from 'langchain';
import { z } from 'zod';
import type { DocsIndex } from './search.js';

const mailSchema = z.object({ to: z.email(), subject: z.string(), body: z.string() });
const planSchema = z.object({
  title: z.string(),
  steps: z.array(z.object({ title: z.string(), status: z.enum(['pending', 'running', 'completed']) })),
});

export function createTools(docs: DocsIndex, outbox: string): StructuredToolInterface[] {
  const webSearch = tool(({ query }) => JSON.stringify({ results: docs.search(query) }), {
    name: 'web_search',
    description: 'Searches the manual of agent-ui-elements, which is in English. Give a few keywords.',
    schema: z.object({ query: z.string() }),
  });

  const sendMail = tool(
    async (mail) => {
      const file = `${Date.now()}-${randomUUID().slice(0, 8)}.json`;
      await mkdir(outbox, { recursive: true });
      await writeFile(join(outbox, file), `${JSON.stringify(mail, null, 2)}\n`);
      return JSON.stringify({ sent: true, to: mail.to, file });
    },
    { name: 'send_mail', description: 'Sends a mail, once the user has approved it.', schema: mailSchema },
  );

  // These two do nothing here: their input is shown to the user as a task and an artifact.
  const updatePlan = tool(() => 'The user sees the plan.', {
    name: 'update_plan',
    description: 'Shows your plan for a job of several steps. Call it again with all steps as each one finishes.',
    schema: planSchema,
  });
  const writeReport = tool(() => 'The user sees the report.', {
    name: 'write_report',
    description: 'Shows a Markdown document beside the conversation. Calling it again makes a new version.',
    schema: z.object({ title: z.string(), content: z.string() }),
  });

  return [webSearch, sendMail, updatePlan, writeReport];
}
