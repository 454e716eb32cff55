import { asRecord, type Json, type ToolPart } from '../../../toolkit/core.js';
import { exactInput } from '../../../toolkit/messages.js';
import { type Command, readCommand } from './command.js';
import { type Edit, readEdit } from './edit.js';
import { type Read, readRead } from './read.js';
import { kindOfTool, type ToolKind } from './tool-kind.js';

/** What a call's input asks for. `rest` has the fields that the other properties do not show. */
export type Work = Command | Edit | Read;

/** By the input, which stays the same while a call's status and output change. */
const known = new WeakMap<object, { from: unknown[]; work?: Work }>();

function read(kind: ToolKind, input: Json | undefined, diffs: ToolPart['diffs']): Work | undefined {
  if (kind === 'execute') return readCommand(input);
  const isRead = kind === 'read' || (kind === 'editor' && asRecord(input).command === 'view');
  return isRead ? readRead(input) : readEdit(input, diffs);
}

/** Nothing, unless the tool is of a known kind and its whole input has a known shape. */
export function workOf(call: ToolPart, name: string): Work | undefined {
  const kind = call.status !== 'streaming' && !call.messages && kindOfTool(call, name);
  if (!kind) return undefined;
  const { input, diffs } = call;
  const key = typeof input === 'object' && input ? input : call;
  const from = [kind, diffs, call.inputText, call.inPage, call.approval];
  let entry = known.get(key);
  if (!entry?.from.every((value, index) => value === from[index]))
    known.set(key, (entry = { from, work: read(kind, exactInput(call), diffs) }));
  return entry.work;
}
