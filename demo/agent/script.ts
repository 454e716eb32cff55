import { type BaseMessage, ToolMessage } from '@langchain/core/messages';
import { type Lines, linesFor } from './lines.js';
import type { SearchResult } from './search.js';

/** What the model does in one call. */
export interface Move {
  text?: string;
  calls?: { name: string; input: object }[];
  /** Thrown after the text. */
  failure?: string;
}

interface Turn {
  prompt: string;
  lines: Lines;
  /** What the tools have answered in this turn. */
  outputs: string[];
  attempt: number;
}

/** The manual is in English, so these stand in for a model's translation. */
const KEYWORDS = Object.entries({
  图片: 'images',
  安全: 'security',
  审批: 'approval',
  协议: 'protocols',
  错误: 'errors',
  主题: 'theme',
  公式: 'math',
  性能: 'performance',
  限制: 'limits',
  嵌入: 'embed',
});

const search = (query: string): NonNullable<Move['calls']>[number] => ({ name: 'web_search', input: { query } });

function resultsIn(outputs: string[]): SearchResult[] {
  const found = outputs.filter((output) => output.startsWith('{"results"'));
  return found.flatMap((output) => (JSON.parse(output) as { results: SearchResult[] }).results);
}

function listed(results: SearchResult[]): string {
  // Not with backslashes, since `\[` opens a formula.
  const escape = (text: string): string => text.replace(/[\\*_[\]$~<&]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return results.map(({ title, url, summary }) => `- **[${escape(title)}](${url})**\n  ${escape(summary)}`).join('\n');
}

function answerFromDocs({ prompt, lines, outputs }: Turn): Move {
  if (!outputs.length) {
    const translated = KEYWORDS.flatMap(([word, keyword]) => (prompt.includes(word) ? keyword : []));
    return { text: lines.willSearch, calls: [search(translated.join(' ') || prompt.slice(0, 200))] };
  }
  const results = resultsIn(outputs);
  return { text: results.length ? lines.found(results.length, listed(results)) + lines.next(1) : lines.foundNothing };
}

function planAndReport({ lines, outputs }: Turn): Move {
  const plan = (done: number): Move => {
    const steps = lines.planSteps.map((title, index) => ({
      title,
      status: index < done ? 'completed' : index === done ? 'running' : 'pending',
    }));
    return { calls: [{ name: 'update_plan', input: { title: lines.planTitle, steps } }] };
  };
  const results = [...new Map(resultsIn(outputs).map((result) => [result.url, result])).values()];
  const report = { title: lines.reportTitle, content: lines.report(listed(results.slice(0, 4))) };
  const moves: Move[] = [
    { text: lines.willPlan, ...plan(0) },
    { calls: [search('protocols backend')] },
    plan(1),
    { calls: [search('page policy untrusted')] },
    plan(2),
    { calls: [{ name: 'write_report', input: report }] },
    plan(3),
  ];
  return moves[outputs.length] ?? { text: lines.reported + lines.next(2) };
}

function sendMail({ prompt, lines, outputs: [output] }: Turn): Move {
  const to = /[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/.exec(prompt)?.[0] ?? 'team@example.com';
  if (output === undefined)
    return { text: lines.willMail, calls: [{ name: 'send_mail', input: { to, ...lines.mail } }] };
  if (!output.includes('"sent":true')) return { text: lines.notMailed + lines.next(3) };
  return { text: lines.mailed(/"file":"([^"]+)"/.exec(output)?.[1] ?? '') + lines.next(3) };
}

function failOnce({ lines, attempt }: Turn): Move {
  return attempt === 1
    ? { text: lines.beforeFailure, failure: lines.failure }
    : { text: lines.recovered + lines.next(4) };
}

const SCENES: [RegExp, (turn: Turn) => Move][] = [
  [/mail|邮件/i, sendMail],
  [/\b(plan|report)|计划|报告/i, planAndReport],
  [/\bfail|故障|失败/i, failOnce],
  [/markdown|公式|图表/i, ({ lines }) => ({ text: lines.showcase })],
];

export function nextMove(messages: BaseMessage[], attempt: number): Move {
  const start = messages.findLastIndex(({ type }) => type === 'human');
  const prompt = messages[start]?.text ?? '';
  const outputs = messages.slice(start).flatMap((message) => (ToolMessage.isInstance(message) ? message.text : []));
  const scene = SCENES.find(([pattern]) => pattern.test(prompt))?.[1] ?? answerFromDocs;
  return scene({ prompt, lines: linesFor(prompt), outputs, attempt });
}
