// An action goes to the agent with a user message, so that the thread shows what was sent.
import { type AgentStore, asRecord, asRecords, copyJson, type Json, type JsonObject } from '../../toolkit/core.js';
import { isResponding } from '../../toolkit/history.js';
import { humanise, isSafeLink, truncate } from '../../toolkit/messages.js';
import type { AgentRequest } from '../../toolkit/protocols.js';
import type { Session } from '../../toolkit/ui.js';
import { type Environment, evaluate, evaluateFields, textOf } from './evaluate.js';

export type UserAction = {
  name: string;
  surfaceId: string;
  sourceComponentId: string;
  context: JsonObject;
  timestamp: string;
};

const MAX_LINES = 20;
const MAX_LINE_LENGTH = 500;

/** The event that an action sends, with its context evaluated. */
export function eventOf(
  action: JsonObject,
  environment: Environment,
): Pick<UserAction, 'name' | 'context'> | undefined {
  // Models also write an event as version 0.8 had it: unwrapped, and with a list of keys and values.
  const { name, context } = asRecord(action.event ?? action);
  const fields = Array.isArray(context)
    ? Object.fromEntries(asRecords(context).map(({ key, value }) => [textOf(key), value]))
    : asRecord(context);
  return name ? { name: textOf(name), context: copyJson(evaluateFields(fields, environment)) } : undefined;
}

/** The address that an action opens, if the policy for links allows it. */
export function linkOf(action: JsonObject, environment: Environment): string | undefined {
  const { call, args } = asRecord(action.functionCall);
  const url = call === 'openUrl' ? textOf(evaluate(asRecord(args).url, environment)).trim() : '';
  return url && isSafeLink(url) ? url : undefined;
}

function linesOf(name: string, value: Json | undefined, secrets: string[]): string[] {
  const items = [value ?? []].flat();
  if (items.some((item) => typeof item === 'object'))
    return items.flatMap((item) => Object.entries(asRecord(item)).flatMap((field) => linesOf(...field, secrets)));
  const text = items.map((item) => (typeof item === 'boolean' ? (item ? '✓' : '✗') : textOf(item))).join(', ');
  const shown = secrets.some((secret) => secret && text.includes(secret))
    ? '••••••••'
    : text.replace(/\s+/g, ' ').trim();
  return shown ? [`${humanise(name)}: ${shown}`] : [];
}

/** The message for an action: the label that was pressed, then the values that go with it, except passwords. */
export function describeAction(label: string, context: JsonObject, secrets: string[]): string {
  const lines = [label, ...linesOf('', context, secrets)];
  const cut = (line: string): string => (line.length > MAX_LINE_LENGTH ? `${truncate(line, MAX_LINE_LENGTH)}…` : line);
  return (lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), '…'] : lines).map(cut).join('\n');
}

/** Waits for the response to end, and says whether it was completed in this conversation. */
function whenCompleted(store: AgentStore): Promise<boolean> {
  const { id } = store.getHead();
  return new Promise((resolve) => {
    const stop = store.subscribe(() => {
      if (isResponding(store.status)) return;
      stop();
      const now = store.getSnapshot();
      resolve(now.id === id && now.status === 'idle' && now.turn.at(-1)?.status === 'completed');
    });
  });
}

/** Resolves when the agent has answered. A new message would cut a response short, so the action waits for that. */
export async function sendAction(session: Session, userAction: UserAction, text: string): Promise<void> {
  if (isResponding(session.status) && !(await whenCompleted(session.store))) return;
  // Later requests of the turn, as after an approval, must not repeat the action. Nor must an edit of the message.
  const body = ({ messages }: AgentRequest): JsonObject => {
    const last = messages.at(-1);
    const isOurs = last?.role === 'user' && last.parts.some((part) => part.type === 'text' && part.text === text);
    return isOurs ? { a2uiAction: { userAction } } : {};
  };
  await session.send(text, { body });
}
