// A call as ACP reports it, field by field, and as the store takes it: its input once, and then its outcome.
import {
  type AgentEvent,
  asRecord,
  asRecords,
  asString,
  isRecord,
  type Json,
  type JsonObject,
  sameJson,
  type ToolPart,
  toText,
  withoutUndefined,
} from '../../toolkit/core.js';
import { fileOf, textOf } from './content.js';

const isEmpty = (input: Json | undefined): boolean => input === undefined || sameJson(input, {});

/** The texts and files of a call's `content`. */
const blocksIn = (content: Json | undefined): JsonObject[] => asRecords(content).map((item) => asRecord(item.content));
const textIn = (content: Json | undefined): string => blocksIn(content).map(textOf).filter(Boolean).join('\n');

/** A name is optional in ACP. Agents put it in `_meta`, or use it as the first title. */
function nameOf({ name, _meta, title, kind }: JsonObject): string {
  const { toolName, claudeCode } = asRecord(_meta);
  const given = asString(name ?? toolName ?? asRecord(claudeCode).toolName);
  return given || /^[a-z][\w-]*$/.exec(toText(title))?.[0] || asString(kind) || 'tool';
}

function exitCodeOf({ rawOutput, content }: JsonObject): number | undefined {
  const { exitCode, exit_code: snakeCase, metadata } = asRecord(rawOutput);
  const code = exitCode ?? snakeCase ?? asRecord(metadata).exit;
  if (typeof code === 'number') return code;
  // Qwen Code has it only in the last lines of its report to the model.
  const reported = /\nExit Code: (\d+)\nSignal: .*\nProcess Group PGID: .*$/.exec(textIn(content).slice(-200));
  return reported ? Number(reported[1]) : undefined;
}

export class Call {
  /** The latest value of each of ACP's fields. */
  #fields: JsonObject = {};
  #name?: string;
  #isAnnounced = false;
  #hasDraft = false;
  /** The input that the store has. */
  #input?: Json;
  #diffs?: ToolPart['diffs'];
  /** The diffs are those that the user was asked about. Later ones may have only a part of the file. */
  #wasAsked = false;
  #output = '';

  constructor(readonly id: string) {}

  get isOver(): boolean {
    return this.#fields.status === 'completed' || this.#fields.status === 'failed';
  }

  /** Takes a `tool_call` or a `tool_call_update`. */
  *update(update: JsonObject): Generator<AgentEvent> {
    if (this.isOver) return;
    this.#merge(update);
    const { status = 'pending', rawInput, kind } = this.#fields;
    // OpenCode keeps its plan with a tool of its own.
    const { todos } = asRecord(rawInput);
    if (!this.#isAnnounced && status !== 'failed' && (this.#name === 'todowrite' || (todos && kind === 'other'))) {
      if (status === 'completed') yield planOf(todos);
      return;
    }
    const isInputFinal = this.isOver || (status !== 'pending' && !sameJson(rawInput, {}));
    if (this.#input === undefined) yield* isInputFinal ? this.#setInput(rawInput) : this.#showDraft();
    if (this.#input !== undefined) yield* this.#outcome();
  }

  /** Takes the call of a request for permission. Returns what the request says beside the call's input. */
  *ask({ rawInput: asked, status: _status, title, ...update }: JsonObject): Generator<AgentEvent, string> {
    const shown = this.#input;
    this.#merge({ ...update, title: shown === undefined ? (title ?? null) : null });
    this.#wasAsked = false;
    const diffs = this.#newDiffs();
    this.#wasAsked = Boolean(diffs);
    const known = isEmpty(this.#fields.rawInput) ? shown : this.#fields.rawInput;
    // The fields that are asked about come first, and win.
    let input = isRecord(known) && isRecord(asked) ? { ...asked, ...known, ...asked } : (asked ?? known);
    // A rule for the input must not grant a request for something more.
    if (shown !== undefined && !diffs && this.#saysMore(toText(title), input))
      input = { request: title, ...asRecord(input) };
    // Beside a diff, further fields are that diff again. Any other input gets a card of its own, since the user must see it.
    const isShown =
      shown !== undefined && sameJson(input, diffs && isRecord(shown) ? { ...asRecord(asked), ...shown } : shown);
    if (!isShown) yield* this.#setInput(input);
    else if (diffs) yield { type: 'tool-wire', toolCallId: this.id, diffs };
    return textIn(update.content);
  }

  /** Whether a request's title is more than the call's name, its title or its input again. */
  #saysMore(title: string, input: Json | undefined): boolean {
    const said = [this.#name, this.#fields.title, this.#fields.kind, ...Object.values(asRecord(input))];
    const rest = said.reduce<string>((left, text) => left.replace(asString(text) ?? '', ''), title);
    return !said.includes(title) && /[\p{L}\d]/u.test(rest);
  }

  #merge(update: JsonObject): void {
    const given = Object.entries(update).filter(([, value]) => value !== null);
    this.#fields = { ...this.#fields, ...Object.fromEntries(given) };
    this.#name ??= nameOf(this.#fields);
  }

  get #labels(): { toolCallId: string; name: string; title?: string; kind?: string } {
    const { title, kind, rawInput } = this.#fields;
    const name = this.#name ?? '';
    // The card has the input beside the title, so a title that repeats its command or its file adds nothing.
    const input = asRecord(rawInput);
    const isOnFile = (kind === 'read' || kind === 'edit') && (input.path ?? input.filePath ?? input.file_path);
    const isRepeat = title === name || title === input.command || isOnFile;
    return withoutUndefined({
      toolCallId: this.id,
      name,
      title: (!isRepeat && asString(title)) || undefined,
      kind: asString(kind),
    });
  }

  *#showDraft(): Generator<AgentEvent> {
    const { rawInput } = this.#fields;
    if (!this.#isAnnounced) yield { type: 'tool-start', ...this.#labels };
    this.#isAnnounced = true;
    if (this.#hasDraft || isEmpty(rawInput)) return;
    this.#hasDraft = true;
    yield { type: 'tool-input-delta', toolCallId: this.id, text: JSON.stringify(rawInput) };
  }

  *#setInput(given: Json | undefined): Generator<AgentEvent> {
    const path = asString(asRecords(this.#fields.locations)[0]?.path);
    const input = isEmpty(given) ? (path ? { path } : {}) : (given ?? {});
    this.#input = this.#fields.rawInput = input;
    this.#isAnnounced = true;
    yield { type: 'tool-input', ...this.#labels, input };
    const diffs = this.#newDiffs() ?? this.#diffs;
    if (diffs) yield { type: 'tool-wire', toolCallId: this.id, diffs };
  }

  /** The diffs in the latest content, if they are news. */
  #newDiffs(): ToolPart['diffs'] {
    const paths = asRecords(this.#fields.locations).map(({ path }) => toText(path));
    const diffs = asRecords(this.#fields.content)
      .filter(({ type }) => type === 'diff')
      .map(({ path, oldText, newText }) =>
        withoutUndefined({
          // Qwen Code gives a finished edit only the file's name.
          path: paths.find((whole) => whole.replaceAll('\\', '/').endsWith(`/${toText(path)}`)) ?? toText(path),
          oldText: asString(oldText),
          newText: toText(newText),
        }),
      );
    return diffs.length && !this.#wasAsked ? (this.#diffs = diffs) : undefined;
  }

  *#outcome(): Generator<AgentEvent> {
    const { status, kind, content, rawOutput } = this.#fields;
    const before = this.#diffs;
    const diffs = this.#newDiffs();
    if (diffs && !sameJson(diffs, before)) yield { type: 'tool-wire', toolCallId: this.id, diffs };
    const isCommand = kind === 'execute';
    const text = (isCommand && asString(rawOutput)) || textIn(content);
    const call = { toolCallId: this.id, back: 0 };
    if (!this.isOver) {
      if (text && text !== this.#output) yield { type: 'tool-result', ...call, output: text, preliminary: true };
      this.#output = text;
      return;
    }
    const exitCode = isCommand ? exitCodeOf(this.#fields) : undefined;
    if (exitCode !== undefined) yield { type: 'tool-result', ...call, output: { output: text, exitCode } };
    else if (status === 'failed')
      yield { type: 'tool-error', ...call, error: text || toText(asRecord(rawOutput).error ?? rawOutput) };
    else if (text || (rawOutput && !this.#diffs)) yield { type: 'tool-result', ...call, output: text || rawOutput };
    else yield { type: 'tool-result', ...call, withheld: true };
    yield* blocksIn(content).flatMap((block) => fileOf(block) ?? []);
  }
}

/** Each list of entries is the whole plan. */
export function planOf(entries: Json | undefined, id = 'plan'): AgentEvent {
  const steps = asRecords(entries).map(({ content, status }) => ({ title: toText(content), status: toText(status) }));
  return { type: 'task', task: { id, steps } };
}
