import { asRecords, isRecord, type Json, type JsonObject, type ToolPart } from '../../../toolkit/core.js';
import { compareExactly, type Run } from '../compare.js';
import { Fields, PATH_FIELDS } from './fields.js';
import type { FileChange } from './file-change.js';
import { readPatch } from './patch.js';

export interface Edit {
  kind: 'edit';
  changes: FileChange[];
  rest: JsonObject;
}

/** An edit as its input states it. `apply` gives what it makes of a file's text, where that can be told. */
interface StatedEdit extends Pick<Edit, 'changes' | 'rest'> {
  apply?(text: string): string;
  /** The text that its first replacement looks for. */
  sought?: string;
}

interface Replacement {
  older: string;
  newer: string;
  rest: JsonObject;
}

const OPERATIONS: Record<string, Pick<FileChange, 'action'>> = {
  create_file: { action: 'created' },
  update_file: {},
  delete_file: { action: 'deleted' },
};

/** The place of a piece of a file is not known, so its lines get no numbers. */
const unnumbered = (runs: Run[]): Run[] => runs.map(({ type, lines }) => ({ type, lines }));

function readReplacement(value: Json): Replacement | undefined {
  const fields = new Fields(value);
  const older = fields.text('old_string oldString old_str old_text oldText');
  const newer = fields.text('new_string newString new_str new_text newText');
  return older === undefined || newer === undefined ? undefined : { older, newer, rest: fields.rest };
}

function readReplacements(value: Json): Replacement[] | undefined {
  const edits = Array.isArray(value) ? value.map(readReplacement) : [];
  return edits.length && edits.every((edit) => edit !== undefined) ? edits : undefined;
}

function replacing(path: string, edits: Replacement[], rest: JsonObject): StatedEdit {
  const runs = edits.flatMap((edit, index): Run[] => {
    const options = Object.entries(edit.rest).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
    const head = [...(edits.length > 1 ? [`${index + 1}/${edits.length}`] : []), ...options].join(' · ');
    const lines = unnumbered(compareExactly(edit.older, edit.newer));
    return head ? [{ type: 'note', lines: [head] }, ...lines] : lines;
  });
  const apply = (text: string): string =>
    edits.reduce((now, { older, newer, rest: own }) => {
      const { replace_all: snakeCase, replaceAll } = { ...rest, ...own };
      return now[snakeCase || replaceAll ? 'replaceAll' : 'replace'](older, () => newer);
    }, text);
  return { changes: [{ path, runs }], rest, apply, sought: edits[0]?.older };
}

/** One operation of OpenAI's `apply_patch` tool. */
function readOperation(value: Json): FileChange[] | undefined {
  const fields = new Fields(value);
  const [type = '', path, diff] = [fields.text('type'), fields.text('path'), fields.text('diff')];
  if (!Object.hasOwn(OPERATIONS, type) || !path || Object.keys(fields.rest).length) return undefined;
  const file = { path, ...OPERATIONS[type] };
  const changes = diff ? readPatch(diff, file) : [{ ...file, runs: [] }];
  return changes?.length === 1 && changes[0]?.path === path ? changes : undefined;
}

function readPatchField(input: Json | undefined): StatedEdit | undefined {
  const fields = new Fields(typeof input === 'string' ? { patch: input } : input);
  const path = new Fields(input).text(PATH_FIELDS);
  const changes =
    fields.take('operation', readOperation) ??
    fields.take('patch patchText diff input', (text) =>
      typeof text === 'string' ? readPatch(text, path ? { path } : undefined) : undefined,
    );
  fields.take(PATH_FIELDS, (given) => changes?.find((change) => change.path === given));
  return changes && { changes, rest: fields.rest };
}

function readStated(input: Json | undefined): StatedEdit | undefined {
  const fields = new Fields(input);
  const path = fields.text(PATH_FIELDS);
  if (!path) return readPatchField(input);
  const one = readReplacement(fields.rest);
  if (one) return replacing(path, [{ ...one, rest: {} }], one.rest);
  const several = fields.take('edits', readReplacements);
  if (several) return replacing(path, several, fields.rest);
  const isInsertion = 'insert_line' in fields.rest || fields.rest.append === true || fields.rest.mode === 'append';
  const content = fields.text(`content contents file_text${isInsertion ? ' insert_text new_str' : ''}`);
  if (content === undefined) return readPatchField(input);
  const runs = compareExactly('', content);
  if (isInsertion) return { changes: [{ path, runs: unnumbered(runs) }], rest: fields.rest };
  return { changes: [{ path, action: 'written', runs }], rest: fields.rest, apply: () => content };
}

/**
 * The changes that a call makes. The diffs that its agent supplies have more context than the input, so they are shown.
 * They stand in for fields of the input only if they say the same.
 */
export function readEdit(input: Json | undefined, diffs: ToolPart['diffs']): Edit | undefined {
  const stated = readStated(input);
  // A stored or a host's call has not had its diffs checked.
  const supplied = asRecords(diffs as Json | undefined).flatMap(({ path, oldText, newText }) =>
    typeof path === 'string' && typeof newText === 'string'
      ? { path, oldText: typeof oldText === 'string' ? oldText : undefined, newText }
      : [],
  );
  const [first] = supplied;
  const isStated = ({ path }: { path: string }): unknown =>
    stated?.changes.some((change) =>
      [change.path, change.movedTo].some((own) => `/${path}`.endsWith(`/${own}`) || `/${own}`.endsWith(`/${path}`)),
    );
  if (!first || (stated && !stated.apply && supplied.every(isStated)))
    return stated && { kind: 'edit', changes: stated.changes, rest: stated.rest };
  const path = stated?.changes[0]?.path ?? '';
  const isSameFile = supplied.length === 1 && `/${path}`.endsWith(`/${first.path}`);
  const agrees = stated?.apply?.(first.oldText ?? '') === first.newText && first.oldText !== first.newText;
  const changes = supplied.map(({ path, oldText, newText }): FileChange => {
    const runs = compareExactly(oldText ?? '', newText);
    const isWhole = !oldText || (agrees && oldText !== stated.sought);
    return { path, action: oldText === undefined ? 'created' : undefined, runs: isWhole ? runs : unnumbered(runs) };
  });
  if (agrees && isSameFile)
    return { kind: 'edit', changes: changes.map((change) => ({ ...change, path })), rest: stated.rest };
  // The agent may name the file in full where the input has a relative path.
  if (agrees && supplied.length === 1 && first.path.endsWith(`/${path}`))
    return { kind: 'edit', changes, rest: stated.rest };
  return { kind: 'edit', changes, rest: isRecord(input) ? input : input === undefined ? {} : { input } };
}
