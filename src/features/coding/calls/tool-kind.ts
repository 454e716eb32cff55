import type { ToolPart } from '../../../toolkit/core.js';

/** `editor` is one tool that reads or edits, as its `command` says. */
export type ToolKind = 'execute' | 'edit' | 'read' | 'editor';

/** Names in lower case without separators. One of two or more words may follow the name of a server. */
const NAMES: [ToolKind, RegExp][] = [
  ['execute', /^(bash|shell|powershell|exec|execute)$|(localshell|(shell|exec|execute|run)command|bashcodeexecution)$/],
  ['editor', /(strreplaceeditor|strreplacebasededittool|texteditor|texteditorcodeexecution)$/],
  ['edit', /^(edit|write|replace|patch)$|(multiedit|strreplace|applypatch|(edit|write|create)file)$/],
  ['read', /^read$|read(text)?file$/],
];

/** What a call does: by `name`, and else by what its agent says, unless the host has mapped its tool to that name. */
export function kindOfTool(call: ToolPart, name: string): ToolKind | undefined {
  const plain = name
    .replace(/^mcp__.*__/, '')
    .replace(/[\W_]/g, '')
    .toLowerCase();
  const named = NAMES.find(([, names]) => names.test(plain))?.[0];
  if (named || name !== call.name) return named;
  return call.diffs ? 'edit' : NAMES.find(([kind]) => kind === call.kind)?.[0];
}
