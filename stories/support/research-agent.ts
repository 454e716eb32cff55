import type { Agent, AgentEvent, Json } from '../../src/entries/core.js';
import { pieces } from './pace.js';

export const research = {
  en: {
    prompt: 'When should a client retry a request?',
    steps: ['Find what the standards say', 'Write the answer'],
    answer:
      'Wait as long as `Retry-After` asks [1], repeat only requests that are safe to repeat [2], and add jitter [3].',
    titles: ['The Retry-After header', 'Idempotent methods', 'Backoff with jitter'],
    snippets: [
      'A server says how long a client ought to wait, in seconds or as a date.',
      'A request is safe to repeat if sending it twice has the effect of sending it once.',
      'Random delays keep many clients from retrying at the same moment.',
    ],
  },
  zh: {
    prompt: '客户端应该在什么时候重试请求？',
    steps: ['查找标准中的规定', '撰写回答'],
    answer: '按 `Retry-After` 的要求等待【1】，并且只重试可以安全重复的请求【2，3】。',
    titles: ['Retry-After 响应头', '幂等方法', '带抖动的退避'],
    snippets: [
      '服务器用秒数或日期说明客户端应等待多久。',
      '发送两次与发送一次效果相同的请求可以安全重复。',
      '随机的延迟可避免大量客户端同时重试。',
    ],
  },
};
type Research = typeof research.en;

export function findings({ titles, snippets }: Research): { title: string; url: string; snippet: string }[] {
  const hosts = ['docs.example.com', 'standards.example.org', 'blog.example.net'];
  return titles.map((title, index) => ({
    title,
    url: `https://${hosts[index]}/retries`,
    snippet: snippets[index] ?? '',
  }));
}

/** Keeps a plan with `write_todos`, searches, and answers with citations. */
export function researchAgent(words: Research): Agent {
  return async function* (_request, signal) {
    let count = 0;
    async function* call(name: string, input: Json, output: Json): AsyncGenerator<AgentEvent> {
      const toolCallId = `call-${++count}`;
      yield { type: 'tool-start', toolCallId, name };
      for await (const text of pieces(JSON.stringify(input), signal))
        yield { type: 'tool-input-delta', toolCallId, text };
      yield { type: 'tool-input', toolCallId };
      yield { type: 'tool-result', toolCallId, output };
    }
    const plan = (done: number): AsyncGenerator<AgentEvent> => {
      const statusAt = (index: number): string =>
        index < done ? 'completed' : index > done ? 'pending' : 'in_progress';
      return call(
        'write_todos',
        { todos: words.steps.map((content, at) => ({ content, status: statusAt(at) })) },
        'ok',
      );
    };
    yield* plan(0);
    yield* call('web_search', { query: words.prompt }, findings(words));
    yield* plan(1);
    for await (const text of pieces(words.answer, signal)) yield { type: 'text-delta', text };
    yield* plan(2);
    yield { type: 'usage', model: 'scripted', usage: { inputTokens: 412, outputTokens: 160 } };
  };
}

const REPORT = `# When to retry a request

Retry when the failure may pass and the request is safe to send twice.

| Response | Retry | Wait |
| --- | --- | --- |
| 429, 503 | Yes | As \`Retry-After\` asks |
| 502, 504 | If it is safe to repeat | Twice as long each time |
| 400, 401, 404 | No | |

Add a random delay to each wait, and give up after five tries.
`;

/** The same research, and then a document. */
export const reportingResearchAgent: Agent = async function* (request, signal) {
  yield* researchAgent(research.en)(request, signal);
  const artifact = { id: 'report', title: 'When to retry a request', mediaType: 'text/markdown', content: '' };
  yield { type: 'artifact', artifact };
  for await (const delta of pieces(REPORT, signal)) yield { type: 'artifact', artifact: { id: 'report', delta } };
};
