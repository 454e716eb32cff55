// What the script knows and may do. Like a model, it has only the messages to go by.
import { AIMessage, type BaseMessage, ToolMessage } from '@langchain/core/messages';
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
  /** What the tools have answered in this turn. */
  outputs: string[];
  report?: Report;
  attempt: number;
}

export type Numbered = SearchResult & { number: number };

export const REPORT_ID = 'report';
/** How the library tells an agent of an edit: see docs/artifacts.md. */
const EDIT_NOTE = /^\[The user edited the artifact .* \(id "(.*)"\)\. .*\]\n(`{3,})\n([^]*?)\n\2$/gm;

export const ownWords = (message: string): string => message.replace(EDIT_NOTE, '').trim();

function reportIn(messages: BaseMessage[], question?: BaseMessage): Report | undefined {
  let report: Report | undefined;
  for (const message of messages) {
    for (const { name, args } of (AIMessage.isInstance(message) && message.tool_calls) || []) {
      if (name === 'write_artifact' && args.id === REPORT_ID && args.content)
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
  const outputs = messages.slice(start).flatMap((message) => (ToolMessage.isInstance(message) ? message.text : []));
  return { prompt, lines: linesFor(prompt), outputs, report: reportIn(messages, messages[start]), attempt };
}

/** The lists under one key in the tools' answers, joined. */
export function listIn<T>(outputs: string[], key: string): T[] {
  const found = outputs.filter((output) => output.startsWith(`{"${key}":`));
  return found.flatMap((output) => (JSON.parse(output) as Record<string, T[]>)[key] ?? []);
}

export const search = (query: string): Call => ({ name: 'web_search', input: { query } });

/** Not with backslashes, since `\[` opens a formula. */
export const escape = (text: string): string => text.replace(/[\\*_[\]$~<&`]/g, (mark) => `&#${mark.charCodeAt(0)};`);

export const linkTo = ({ title, url }: SearchResult): string => `**[${escape(title)}](${url})**`;
