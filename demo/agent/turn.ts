// What the script knows and may do. Like a model, it has only the messages to go by.
import { AIMessage, type BaseMessage, type ToolCall, ToolMessage } from '@langchain/core/messages';
import { DENIED } from './guards.js';
import { type Lines, linesFor } from './lines.js';
import type { SearchResult } from './search.js';

export interface Call {
  name: string;
  input: object;
}

/** What the model does in one call. */
export interface Move {
  reasoning?: string;
  text?: string;
  calls?: Call[];
  /** Thrown after the text. */
  failure?: string;
}

export interface Report {
  /** The agent's last version. */
  written: string;
  /** The user's, if that is newer, and whether it came with this message. */
  edited?: string;
  isNews?: boolean;
}

export interface Turn {
  /** The user's own words, without notes on edits. */
  prompt: string;
  lines: Lines;
  /** What the tools have given in this turn. A call that was stopped, refused or failed gave nothing. */
  outputs: string[];
  /** The answer to the turn's latest call, whatever became of it. */
  lastAnswer?: string;
  /** The error of a call that has just failed. */
  failure?: string;
  /** The answer to a mail's call, if the turn before this one ended there and this one has said nothing yet. */
  untoldMail?: string;
  report?: Report;
  attempt: number;
}

export type Numbered = SearchResult & { number: number };

export const REPORT_ID = 'report';
/** How the library tells an agent of an edit: see docs/artifacts.md. */
const EDIT_NOTE = /^\[The user edited the artifact .* \(id "(.*)"\)\. .*\]\n(`{3,})\n([^]*?)\n\2$/gm;

export const ownWords = (message: string): string => message.replace(EDIT_NOTE, '').trim();

/** The demo's tools answer in JSON or with the sample style sheet, and LangChain's planning tool with these words. */
const isOutput = (message: BaseMessage): message is ToolMessage =>
  ToolMessage.isInstance(message) && /^(\{|\/\*|Updated todo list)/.test(message.text);

const callsOf = (message: BaseMessage): ToolCall[] => (AIMessage.isInstance(message) && message.tool_calls) || [];

/** The calls that have given an output. */
export function finishedCalls(messages: BaseMessage[]): ToolCall[] {
  const finished = new Set(messages.filter(isOutput).map((output) => output.tool_call_id));
  return messages.flatMap(callsOf).filter(({ id = '' }) => finished.has(id));
}

function reportIn(messages: BaseMessage[], question?: BaseMessage): Report | undefined {
  let report: Report | undefined;
  const finished = new Set(finishedCalls(messages).map(({ id }) => id));
  for (const message of messages) {
    for (const { id = '', name, args } of callsOf(message)) {
      if (name === 'write_artifact' && args.id === REPORT_ID && finished.has(id))
        report = { written: String(args.content) };
    }
    for (const [, id, , edited] of message.type === 'human' ? message.text.matchAll(EDIT_NOTE) : []) {
      if (report && id === REPORT_ID) report = { ...report, edited, isNews: message === question };
    }
  }
  return report;
}

export function readTurn(messages: BaseMessage[], attempt: number): Turn {
  const start = messages.findLastIndex(({ type }) => type === 'human');
  const prompt = ownWords(messages[start]?.text ?? '');
  const answers = messages.slice(start).filter((message) => ToolMessage.isInstance(message));
  const last = answers.at(-1);
  const before = messages.slice(0, start).filter((message) => message.text || callsOf(message).length);
  const isMail = before.slice(-2, -1).flatMap(callsOf)[0]?.name === 'send_mail';
  return {
    prompt,
    lines: linesFor(prompt),
    outputs: answers.filter(isOutput).map(({ text }) => text),
    lastAnswer: last?.text,
    failure: last?.status === 'error' && !last.text.startsWith(DENIED) ? last.text : undefined,
    untoldMail: isMail && !last ? before.at(-1)?.text : undefined,
    report: reportIn(messages, messages[start]),
    attempt,
  };
}

/** The lists under one key in the tools' answers, joined. */
export function listIn<T>(outputs: string[], key: string): T[] {
  const found = outputs.filter((output) => output.startsWith(`{"${key}":`));
  return found.flatMap((output) => (JSON.parse(output) as Record<string, T[]>)[key] ?? []);
}

/** The best result of each search. */
export const bestIn = (outputs: string[]): Numbered[] =>
  outputs.flatMap((output) => listIn<Numbered>([output], 'results').slice(0, 1));

export const search = (query: string): Call => ({ name: 'web_search', input: { query } });

/** Text that Markdown leaves as it is. Words with marks become code, which unlike escapes also reads well when copied. */
export function literal(text: string): string {
  return text.replace(/(\[[^[\]\n]*\]|[!-~])+/g, (word) => {
    if (!/[\\*[\]<`]|~~|\$(?!\d)|&#?\w+;|\b_|_\b/.test(word)) return word;
    const [, code = '', end = ''] = /^(.+?)([.,:]?)$/.exec(word) ?? [];
    const fence = '`'.repeat(code.split('`').length);
    const gap = fence.length > 1 ? ' ' : '';
    return fence + gap + code + gap + fence + end;
  });
}

export const linkTo = ({ title, url }: SearchResult): string => `**[${literal(title)}](${url})**`;
