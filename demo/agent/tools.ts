import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { StructuredToolInterface } from '@langchain/core/tools';
import { tool } from 'langchain';
import { z } from 'zod';
import { measureSource } from './measure.js';
import type { DocsIndex } from './search.js';

export const mailSchema = z.object({
  to: z.email('Enter an email address, such as name@example.com.'),
  subject: z.string(),
  body: z.string(),
});

/**
 * The tools of one turn. Its search results are numbered together, so that `[4]` means one source.
 * `urls` are those that an earlier attempt at the turn has numbered.
 */
export function createTools(
  docs: DocsIndex,
  source: string,
  outbox: string,
  urls: string[],
): StructuredToolInterface[] {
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

  return [webSearch, sendMail, measure, writeArtifact];
}
