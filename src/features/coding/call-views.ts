import { copyButton } from '../../toolkit/content.js';
import { asRecord, type Json, type JsonObject, type ToolPart } from '../../toolkit/core.js';
import {
  exactOutput,
  inputRows,
  inputStyles,
  type PartContext,
  textCutOf,
  valueBlock,
} from '../../toolkit/messages.js';
import { css, html, nothing } from '../../toolkit/ui.js';
import { type Command, resultOfCommand } from './calls/command.js';
import type { Edit } from './calls/edit.js';
import { textIn } from './calls/fields.js';
import type { FileChange } from './calls/file-change.js';
import { linesOfRead, type Read } from './calls/read.js';
import type { Work } from './calls/work.js';
import { renderFile } from './file-view.js';
import { fileStyles } from './file.styles.js';
import { renderTerminal } from './terminal/terminal-view.js';
import { terminalStyles } from './terminal/terminal.styles.js';

/** Fields that are sentences. The others are paths, names and settings, which show in the code face. */
const PROSE = /^(description|explanation|justification|reason|instructions?)$/;
const MAX_NOTE_LENGTH = 200;

const fieldStyles = css`
  /* A terminal or a file is a box already, so its card draws none around it. */
  .card:not(.asking):has(.terminal, .file) {
    &,
    > .body {
      border-color: transparent;
    }
    > .head {
      border-radius: var(--_radius-l);
    }
    > .body {
      padding-block: 0 var(--_space-2);
    }
  }
  .settings dd {
    font: var(--_code);
  }
`;

export const callStyles = [inputStyles, fileStyles, terminalStyles, fieldStyles];

function renderFields(fields: JsonObject, call: ToolPart, context: PartContext, isProse: boolean): unknown {
  const entries = Object.entries(fields).filter(([name]) => PROSE.test(name) === isProse);
  if (!entries.length) return nothing;
  const rows = inputRows({ ...call, input: Object.fromEntries(entries), inputText: undefined }, context);
  return html`<div class=${isProse ? nothing : 'settings'}>${rows}</div>`;
}

function renderValue(name: 'result' | 'details', value: Json, context: PartContext): unknown {
  return valueBlock(context.t(name), value, textCutOf(context, name));
}

function renderCommand(command: Command, call: ToolPart, context: PartContext): unknown[] {
  const { texts, rest = {} } = resultOfCommand(call);
  const details = Object.keys(rest).length ? renderValue('details', rest, context) : nothing;
  return [renderTerminal(command.commands, texts, call, context), details];
}

function renderEdit({ changes }: Edit, call: ToolPart, context: PartContext): unknown[] {
  const files = changes.map((change) => renderFile(change, context, call.status === 'waiting_confirmation'));
  const blocks = asRecord(call.output).content;
  const output = (Array.isArray(blocks) ? textIn(blocks) : undefined) ?? exactOutput(call);
  const isNote = typeof output === 'string' && output.length < MAX_NOTE_LENGTH && !output.includes('\n');
  if (!output) return [files, nothing];
  return [files, isNote ? html`<p class="muted" dir="auto">${output}</p>` : renderValue('result', output, context)];
}

/** What a read gave. A file of JSON has been parsed on the way, and is shown as it was written. */
export const textOfRead = ({ output, outputText, inPage }: ToolPart): string | undefined =>
  (inPage ? undefined : outputText) ?? textIn(output);

function renderRead(read: Read, call: ToolPart, context: PartContext): unknown[] {
  const text = textOfRead(call);
  let kept = context.state.read as { text?: string; read: Read; file: FileChange } | undefined;
  if (kept?.read !== read || kept.text !== text)
    context.state.read = kept = { text, read, file: { path: read.path, runs: text ? linesOfRead(text, read) : [] } };
  const { file } = kept;
  const code = (): string => file.runs.flatMap(({ type, lines }) => (type === 'same' ? lines : [])).join('\n');
  const copy = text ? copyButton(context.t, code) : nothing;
  return [renderFile(file, context, call.status === 'waiting_confirmation', copy), nothing];
}

/** A call's whole input, and its result once there is one. */
export function renderWork(work: Work, call: ToolPart, context: PartContext): unknown {
  const [main, result] =
    work.kind === 'execute'
      ? renderCommand(work, call, context)
      : work.kind === 'edit'
        ? renderEdit(work, call, context)
        : renderRead(work, call, context);
  return html`${renderFields(work.rest, call, context, true)}${main}${renderFields(work.rest, call, context, false)}${result}`;
}
