import {
  asRecord,
  asRecords,
  isRecord,
  type Json,
  type JsonObject,
  type ToolPart,
  toText,
} from '../../../toolkit/core.js';
import { unpackJson } from '../../../toolkit/messages.js';
import { Fields, textIn } from './fields.js';

export interface Command {
  kind: 'execute';
  commands: string[];
  rest: JsonObject;
}

export interface CommandResult {
  /** What it printed, one text for each stream that is not empty. Each may grow by itself. */
  texts: string[];
  exitCode?: number;
  /** The fields of the result that are neither. */
  rest?: JsonObject;
}

/** Where tools state the exit code in their text: Codex and Claude Code first, Deep Agents and Gemini last. */
const CODE_AT_START = /^(?:Chunk ID: .*\n)?(?:Wall time: .*\n)?(?:Exit code:?|Process exited with code) (-?\d+)$/my;
const CODE_AT_END =
  /(?:\[Command \w+ with exit code (-?\d+)\]|\nExit Code: (-?\d+)(?:\n(?:Signal|Background PIDs|Process Group PGID): .*)*)\s*$/;
/** The report of Qwen Code and Gemini CLI, when it says nothing but the output and the code. */
const PLAIN_REPORT =
  /^Command: .*\nDirectory: .*\nOutput: ([^]*)\nError: \(none\)\nExit Code: \d+\nSignal: (?:\(none\)|0)\nProcess Group PGID: .*$/;
const EDGE_LENGTH = 300;

const textsIn = (value: Json): string[] | undefined =>
  Array.isArray(value) && value.length && value.every((item) => typeof item === 'string') ? value : undefined;

/** As a shell would need it, so that the words of a command cannot be mistaken. */
const quote = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A command as text or as a list of words, or several commands. */
export function readCommand(input: Json | undefined): Command | undefined {
  const fields = new Fields(input);
  const one = fields.take('command cmd', (value) =>
    typeof value === 'string' ? value : textsIn(value)?.map(quote).join(' '),
  );
  const commands = one === undefined ? fields.take('commands', textsIn) : [one];
  return commands?.every((command) => command.trim()) ? { kind: 'execute', commands, rest: fields.rest } : undefined;
}

const printed = (...texts: (string | undefined)[]): string[] => texts.flatMap((text) => text || []);

function readText(text: string): CommandResult {
  CODE_AT_START.lastIndex = 0;
  const [, first, second] = CODE_AT_START.exec(text) ?? CODE_AT_END.exec(text.slice(-EDGE_LENGTH)) ?? [];
  const code = first ?? second;
  return code
    ? { texts: printed(PLAIN_REPORT.exec(text)?.[1] ?? text), exitCode: Number(code) }
    : { texts: printed(text) };
}

function readStreams(output: JsonObject): CommandResult | undefined {
  const fields = new Fields(output);
  const texts = [fields.text('output stdout'), fields.text('stderr')];
  if (texts.every((text) => text === undefined)) return undefined;
  const inner = { ...asRecord(output.outcome), ...asRecord(output.metadata) };
  const names = 'exitCode exit_code return_code returncode exit';
  const exitCode = fields.integer(names) ?? new Fields(inner).integer(names);
  fields.take('outcome', (outcome) => (asRecord(outcome).type === 'exit' ? outcome : undefined));
  return { texts: printed(...texts), exitCode, rest: fields.rest };
}

/** What a command has printed so far. While it runs, this does not read the text, which may be long. */
export function resultOfCommand({ output, outputText, status, error, cause }: ToolPart): CommandResult {
  // An error of one plain line is a message, and anything more is what the command printed.
  if (status === 'failed' && output === undefined)
    return !cause && error && /[\n\p{Cc}]/u.test(error) ? readText(error) : { texts: [] };
  // LangChain sends every result as text, so the streams and the code may be JSON inside a string.
  const reports = [status === 'running' ? (output ?? null) : unpackJson(output ?? null)].flat();
  const results = asRecords(reports).map(readStreams);
  if (results.length && results.length === reports.length && results.every((result) => result !== undefined)) {
    const deciding = results.find(({ exitCode }) => exitCode) ?? results[0];
    return { ...deciding, texts: results.flatMap(({ texts }) => texts) };
  }
  const isText = !isRecord(output) || Array.isArray(output.content);
  const text = (isText ? textIn(output) : undefined) ?? outputText ?? toText(output ?? '', 2);
  return status === 'running' ? { texts: printed(text) } : readText(text);
}
