// An action goes to the agent with a user message, so that the thread shows what was sent.
import { type AgentStore, asRecord, asRecords, copyJson, type Json, type JsonObject } from '../../toolkit/core.js';
import { isResponding } from '../../toolkit/history.js';
import { isSafeLink } from '../../toolkit/messages.js';
import type { AgentRequest } from '../../toolkit/protocols.js';
import type { Session } from '../../toolkit/ui.js';
import { type Environment, evaluate, evaluateFields, textOf } from './evaluate.js';

// Models also write an event as version 0.8 had it: unwrapped, and with a list of keys and values.
const eventIn = (action: JsonObject): JsonObject => asRecord(action.event ?? action);

/** The values that an action names, before they are evaluated. */
export function contextOf(action: JsonObject): JsonObject {
  const { context } = eventIn(action);
  return Array.isArray(context)
    ? Object.fromEntries(asRecords(context).map(({ key, value }) => [textOf(key), value]))
    : asRecord(context);
}

/** The event that an action sends, with its context evaluated. */
export function eventOf(action: JsonObject, environment: Environment): { name: string; context: Json } | undefined {
  const name = textOf(eventIn(action).name);
  return name ? { name, context: copyJson(evaluateFields(contextOf(action), environment)) } : undefined;
}

/** The address that an action opens, if the policy for links allows it. */
export function linkOf(action: JsonObject, environment: Environment): string | undefined {
  const { call, args } = asRecord(action.functionCall);
  const url = call === 'openUrl' ? textOf(evaluate(asRecord(args).url, environment)).trim() : '';
  return url && isSafeLink(url) ? url : undefined;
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

/** Sends a message with these fields in its request, and resolves when the agent has answered. */
export async function sendAction(session: Session, text: string, fields: JsonObject): Promise<void> {
  // A new message would cut a response short. Another press that waited may have started the next one.
  while (isResponding(session.status)) if (!(await whenCompleted(session.store))) return;
  // Later requests of the turn, as after an approval, must not repeat the action. Nor must an edit of the message.
  const body = ({ messages }: AgentRequest): JsonObject => {
    const last = messages.at(-1);
    const isOurs = last?.role === 'user' && last.parts.some((part) => part.type === 'text' && part.text === text);
    return isOurs ? fields : {};
  };
  await session.send(text, { body });
}
