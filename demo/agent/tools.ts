import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { BaseMessage } from '@langchain/core/messages';
import type { StructuredToolInterface } from '@langchain/core/tools';
import { tool, type ToolRuntime } from 'langchain';
import { z } from 'zod';
import { showForm } from './form.js';
import { measureSource } from './measure.js';
import { createProjectTools, editSchema } from './project.js';
import { createResearcher } from './researcher.js';
import type { DocsIndex } from './search.js';
import { finishedCalls, listIn, type Numbered, readTurn } from './turn.js';

const mailSchema = z.object({
  to: z.email('Enter an email address, such as name@example.com.'),
  subject: z.string(),
  body: z.string(),
});

/** The tools that need approval, with the schemas that an edit of their input must fit. */
export const GUARDED: Record<string, z.ZodType> = { send_mail: mailSchema, edit_file: editSchema };

interface Setting {
  docs: DocsIndex;
  /** The folders that `measure_source` counts and `send_mail` writes to. */
  source: string;
  outbox: string;
  paceMs: number;
}

const wait = tool(
  ({ seconds }, { signal }: ToolRuntime) => pause(seconds * 1000, JSON.stringify({ waited: seconds }), { signal }),
  { name: 'wait', description: 'Waits a while.', schema: z.object({ seconds: z.number().min(0).max(60) }) },
);

/** The tools of one turn. Its search results are numbered together, also across attempts, so that `[4]` means one source. */
export function createTools(
  { docs, source, outbox, paceMs }: Setting,
  model: BaseChatModel,
  history: BaseMessage[],
): StructuredToolInterface[] {
  const found = listIn<Numbered>(readTurn(history, 1).outputs, 'results').sort((a, b) => a.number - b.number);
  const urls = [...new Set(found.map(({ url }) => url))];
  const numberOf = (url: string): number => urls.indexOf(url) + 1 || urls.push(url);
  const find = (query: string): object[] => docs.search(query).map((hit) => ({ number: numberOf(hit.url), ...hit }));
  const webSearch = tool(({ query }) => JSON.stringify({ results: find(query) }), {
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

  const measure = tool(async () => JSON.stringify({ layers: await measureSource(source) }), {
    name: 'measure_source',
    description: 'Counts the files and lines of code in each layer of agent-ui-elements.',
    schema: z.object({}),
  });

  // This does nothing here: the page maps its input to an artifact.
  const writeArtifact = tool(() => JSON.stringify({ shown: true }), {
    name: 'write_artifact',
    description:
      'Shows a document (text/markdown) or a chart with inline data (application/vnd.vegalite+json) beside the ' +
      'conversation. Calling it again with the same id makes a new version.',
    schema: z.object({ id: z.string(), title: z.string(), mediaType: z.string(), content: z.string() }),
  });

  const project = createProjectTools(finishedCalls(history), paceMs);
  return [webSearch, sendMail, measure, writeArtifact, showForm, wait, createResearcher(model, webSearch), ...project];
}
