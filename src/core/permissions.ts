import type { Answer } from './events.js';
import { asRecord, type Json, sameJson } from './json/json.js';
import type { ToolPart } from './transcript.js';

/** A rule by which calls are approved without asking. */
export interface Permission {
  tool: string;
  /** Only calls with this input. Without it, every call of the tool. */
  input?: Json;
  /** The `key` of a page's or an MCP server's tool, so that another tool of the same name is not covered. */
  toolKey?: string;
}

/** The rules in force in a session, the host's and the user's. */
export interface Rules {
  permissionFor(call: ToolPart): Permission | undefined;
  /** Makes a rule of an answer that says `always`. */
  note(call: ToolPart, answer: Answer): unknown;
  revoke(name?: string, input?: Json): void;
}

/** What an input does. Every field counts, such as a folder or an environment, but the words that describe a command. */
export function meaningOf(input: Json = {}): Json {
  const { description, explanation, justification, ...rest } = asRecord(input);
  return (rest.command ?? rest.cmd) ? rest : input;
}

export const covers = (rule: Permission, { name, input }: Pick<ToolPart, 'name' | 'input'>): boolean =>
  rule.tool === name && (!('input' in rule) || sameJson(meaningOf(rule.input), meaningOf(input)));
