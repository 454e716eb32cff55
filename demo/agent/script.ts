import type { BaseMessage } from '@langchain/core/messages';
import { fixTest } from './fix.js';
import { describeUntoldMail, sendMail } from './mail.js';
import { askForSetup, writeTags } from './setup.js';
import { describeEdit, researchAndReport } from './story.js';
import { bestIn, linkTo, listIn, literal, type Move, type Numbered, readTurn, search, type Turn } from './turn.js';

const BUSY_SECONDS = 12;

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
  历史: 'history',
});

function answerFromDocs({ prompt, lines, outputs }: Turn): Move {
  if (!outputs.length) {
    const translated = KEYWORDS.flatMap(([word, keyword]) => (prompt.includes(word) ? keyword : []));
    return { text: lines.willSearch, calls: [search(translated.join(' ') || prompt.slice(0, 200))] };
  }
  const results = listIn<Numbered>(outputs, 'results');
  const list = results.map((result) => `- ${linkTo(result)}\n  ${literal(result.summary)} [${result.number}]`);
  return { text: list.length ? lines.found(list.length, list.join('\n')) : lines.foundNothing };
}

function failOnce({ lines, attempt }: Turn): Move {
  return attempt === 1 ? { text: lines.beforeFailure, failure: lines.failure } : { text: lines.recovered };
}

function delegate({ lines, outputs }: Turn): Move {
  if (outputs.length < lines.tasks.length) {
    return {
      text: lines.willDelegate,
      calls: lines.tasks.map((task) => ({ name: 'ask_researcher', input: { task } })),
    };
  }
  const list = bestIn(outputs.slice(-lines.tasks.length)).map(
    (best) => `- ${linkTo(best)}\n  ${literal(best.summary)}`,
  );
  return { text: lines.delegated(list.join('\n')) };
}

function keepBusy({ lines, outputs }: Turn): Move {
  if (outputs.length) return { text: lines.waited };
  return { text: lines.willWait(BUSY_SECONDS), calls: [{ name: 'wait', input: { seconds: BUSY_SECONDS } }] };
}

/** The first that matches is played. */
const SCENES: [RegExp, (turn: Turn) => Move][] = [
  [/^(Write my tags|生成代码)\n/, writeTags],
  [/mail|邮件/i, sendMail],
  [/\b(researcher|subagent)|研究员|子智能体/i, delegate],
  [/\bfix\b|修复/i, fixTest],
  [/\b(set up|form)\b|配置|表单/i, askForSetup],
  [/\b(busy|queue)\b|先忙|队列/i, keepBusy],
  [/\b(plan|report|research)|计划|报告|调研/i, researchAndReport],
  [/\bfail|故障|失败/i, failOnce],
  [/markdown|公式|图表/i, ({ lines }) => ({ text: lines.showcase })],
];

export function nextMove(messages: BaseMessage[], attempt: number): Move {
  const turn = readTurn(messages, attempt);
  const scene = SCENES.find(([pattern]) => pattern.test(turn.prompt))?.[1] ?? answerFromDocs;
  // "I changed the report" must not start the research again, and write over the edit.
  const isAboutEdit = turn.report?.isNews && (scene === researchAndReport || scene === answerFromDocs);
  if (turn.failure && scene !== sendMail) return { text: turn.lines.gaveUp };
  const move = isAboutEdit ? { text: describeEdit(turn) + turn.lines.offerMail } : scene(turn);
  const untold = describeUntoldMail(turn);
  return untold ? { ...move, text: `${untold}\n\n${move.text ?? ''}` } : move;
}
