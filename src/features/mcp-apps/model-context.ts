// What apps have to tell the model. It goes with each request for as long as the app's part is in the conversation.
import { type AgentStore, lookup, type Message, partsIn, register } from '../../toolkit/core.js';
import type { PartContext, Services } from '../../toolkit/messages.js';
import type { AgentRequest } from '../../toolkit/protocols.js';
import { type SessionWithOptions, speaksAgUi } from './proxied-server.js';
import type { AppPart } from './source.js';

interface Shared {
  /** It has the part as that is now. */
  app: { readonly part: AppPart };
  uri: string;
  text: string;
}

const contexts = new WeakMap<AgentStore, Pick<PartContext, 'viewState'> & { session: SessionWithOptions }>();

/** By the `state` of each app's part. The view state forgets it with its conversation. */
function sharedIn({ viewState }: Pick<PartContext, 'viewState'>): Map<object, Shared> {
  return (viewState.thread.stateOf('mcp-apps').shared ??= new Map()) as Map<object, Shared>;
}

export const sharedText = (context: PartContext): string | undefined => sharedIn(context).get(context.state)?.text;

export function share(app: Shared['app'], uri: string, text: string, context: PartContext): void {
  const { viewState, session, state } = context;
  if (session) contexts.set(session.store, { viewState, session });
  sharedIn(context).set(state, { app, uri, text });
}

/** A call in another branch may have the same id. */
const nameOf = (part: AppPart): string => JSON.stringify([part.type, part.id, part.type === 'tool' && part.startedAt]);

function withNote(messages: Message[], text: string): Message[] {
  const last = messages.findLast(({ role }) => role === 'user');
  return messages.map((message) =>
    message === last ? { ...message, parts: [...message.parts, { type: 'text', text }] } : message,
  );
}

function addTo(request: AgentRequest, store: AgentStore): AgentRequest {
  const context = contexts.get(store);
  if (!context) return request;
  const names = new Set((partsIn(request.messages) as AppPart[]).map(nameOf));
  const items = [...sharedIn(context).values()]
    .filter(({ app, text }) => text && names.has(nameOf(app.part)))
    .map(({ uri, text }) => ({
      description: `From the app ${JSON.stringify(uri)}, and not from the user`,
      value: text,
    }));
  if (!items.length) return request;
  const { session } = context;
  if (session.agent || speaksAgUi(session)) return { ...request, context: [...request.context, ...items] };
  // No other protocol has a place for it. The quotes keep an app from ending its note and going on as the user.
  const note = items.map(({ description, value }) => `\n\n[${description}: ${JSON.stringify(value)}]`).join('');
  const { messages, unseen } = request;
  return {
    ...request,
    messages: withNote(messages, note),
    ...(unseen && { unseen: { ...unseen, messages: withNote(unseen.messages, note) } }),
  };
}

const earlier = lookup('services', 'appContext') as Services['appContext'] | undefined;
register({
  services: { appContext: { addTo: (request, store) => addTo(earlier?.addTo(request, store) ?? request, store) } },
});
